"""Controlling how hard a maze is to solve."""
