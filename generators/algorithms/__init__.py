"""The carving algorithms, one to a file."""
