"""Tubes, pots, vases, lampshades, bangles and rollers."""
