"""Files that users take away: figures, tables, graphs and reports."""
