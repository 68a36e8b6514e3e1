"""Building triangle meshes, and checking them."""
