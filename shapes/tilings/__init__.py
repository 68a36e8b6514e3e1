"""The layouts, one to a file, and the table that names them."""
