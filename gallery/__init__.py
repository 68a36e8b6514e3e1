"""A static site of mazes, built from a file of recipes."""
