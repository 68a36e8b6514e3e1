"""The layouts, one to a file, and the table that names them. `tiling.py` says how to add one."""
