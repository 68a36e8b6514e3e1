"""Rings and cylinders."""
