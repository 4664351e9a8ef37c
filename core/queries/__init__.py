"""The questions users ask, answered as DataFrames for pages, command line and Python."""
