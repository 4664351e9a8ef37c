"""One module per stage of the build."""
