"""Carving, opening and solving mazes."""
