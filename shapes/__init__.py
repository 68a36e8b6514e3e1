"""Cell layouts, one to a file, and the masks that cut them to shape."""
