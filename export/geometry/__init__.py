"""A maze's walls and passages as strokes and polygons, for drawings and solids alike."""
