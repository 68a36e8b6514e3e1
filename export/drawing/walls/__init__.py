"""The styles in which walls are drawn."""
