"""Drawings that teach: heat maps, animations, races of solvers, graphs and tallies."""
