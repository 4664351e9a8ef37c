"""The tidy tables, arranged as the arrays that each method takes."""
