"""Triangle meshes: their measures, how their faces meet, and their surfaces."""
