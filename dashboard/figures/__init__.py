"""Figures as plain Plotly dictionaries, which a page shows and `export.figures` prints."""
