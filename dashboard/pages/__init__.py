"""One module per page: its `layout`, which takes the query string, and its callbacks."""
