"""The stored atlas: its format, how it is built and how it is opened."""
