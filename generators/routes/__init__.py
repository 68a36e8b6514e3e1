"""Designing the way through a maze, and controlling how hard it is to solve.

Begin with design.py. The weights and thresholds in this folder are heuristics, so each says what
it trades off. A change to one changes the maze that a seed gives; benchmarks/routes.py measures
whether for the better.
"""
