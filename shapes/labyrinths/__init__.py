"""The traditional labyrinths, as layouts in which only one path can be opened."""
