"""Recipes, and the readers that turn upstream files into tidy tables."""
