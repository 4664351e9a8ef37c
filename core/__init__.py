"""Methods, the atlas and the queries. Nothing here prints or draws."""
