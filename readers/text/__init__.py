"""Mazes and graphs that are typed or pasted as text."""
