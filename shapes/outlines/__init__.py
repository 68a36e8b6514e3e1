"""Built-in outlines, and the smooth border that follows an outline or a mask."""
