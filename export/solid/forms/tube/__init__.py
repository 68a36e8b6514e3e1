"""A tube with a maze on it, which is a cylinder or the band of a ring."""
