"""Meshes. A form says which maze it needs, and one relief builder raises the walls."""
