"""Reading 3D files. `read.py` is the way in, and the others each serve one format."""
