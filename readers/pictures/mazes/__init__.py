"""Steps 7 and 8: from a picture to a maze of cells, with a grid or without."""
