"""Laying cells on a model: where there is room, which cells, and their walls."""
