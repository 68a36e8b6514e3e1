"""Recipes: what is to be made, parsed and checked once."""
