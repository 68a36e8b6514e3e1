"""Plane geometry that several folders share."""
