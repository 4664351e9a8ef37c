"""One module per stage of the build, each with its `STAGE`."""
