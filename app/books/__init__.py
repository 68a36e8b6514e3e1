"""Puzzle books: their options, their puzzles, and the putting together."""
