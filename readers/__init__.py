"""Reading mazes from files."""
