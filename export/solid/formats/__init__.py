"""Writers of a solid, one for each file format."""
