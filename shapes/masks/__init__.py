"""Masks: reading a shape as ink, and keeping the cells of a layout that it covers."""
