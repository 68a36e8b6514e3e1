"""Layouts that cover a whole surface."""
