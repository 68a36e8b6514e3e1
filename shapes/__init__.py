"""Layouts of cells, and the shapes that they are cut to. `build.py` takes the steps in order."""
