"""Steering how hard the way through is."""
