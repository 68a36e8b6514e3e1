"""Laying figures and words on paper."""
