"""Algorithms that carve a graph into a maze, and the choice of start and goal."""
