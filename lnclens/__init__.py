"""lnclens."""
