"""Flat output. One format-free drawing feeds every format."""
