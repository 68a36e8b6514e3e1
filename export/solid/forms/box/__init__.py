"""Puzzle boxes."""
