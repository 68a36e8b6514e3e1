"""Writers of a drawing, one for each file format."""
