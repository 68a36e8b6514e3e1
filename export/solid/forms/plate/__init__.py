"""Flat mazes on a base."""
