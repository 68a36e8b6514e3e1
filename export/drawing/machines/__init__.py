"""Drawings for machines: only the paths to cut, score or plot, each once."""
