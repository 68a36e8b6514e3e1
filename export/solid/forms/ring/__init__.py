"""Finger rings: a band, a spinner or a signet."""
