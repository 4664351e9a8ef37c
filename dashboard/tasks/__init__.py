"""The tasks of the page for users' own data. Each has a `form`, and the callback that answers it."""
