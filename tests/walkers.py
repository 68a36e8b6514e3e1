"""Walkers who really walk a square maze, as a check on the figures that are worked out."""

import math
import sys

import numpy as np

import mazesmith


def ahead(heading, step):
    return heading[0] * step[0] + heading[1] * step[1]


def rightward(heading, step):
    return heading[0] * step[1] - heading[1] * step[0]


# How well each likes a step, given the step before it and the way to the goal.
COUNTED = {
    "coin": lambda heading, step, goal: 0,
    "goal": lambda heading, step, goal: -math.dist(step, goal),
    "straight": lambda heading, step, goal: ahead(heading, step),
    "turn": lambda heading, step, goal: -ahead(heading, step),
}
# No design is ever scored on these.
UNSCORED = {
    "north-east": lambda heading, step, goal: step[0] - 0.9 * step[1],
    "south-west": lambda heading, step, goal: 0.9 * step[1] - step[0],
    "across": lambda heading, step, goal: abs(step[0]),
    "up and down": lambda heading, step, goal: abs(step[1]),
    "goal, then right": lambda heading, step, goal: (
        np.sign(ahead(goal, step)) + rightward(heading, step) / 2
    ),
}


def wasted(maze, habit, backwards=False, sight=None):
    """Count the wrong moves of one walk. A tie costs half."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3 * maze.cells))
    sight = math.ceil(maze.cells**0.5 / 2) if sight is None else sight
    way = list(map(int, mazesmith.solve(maze).path))[:: -1 if backwards else 1]
    centres = maze.centres

    def onward(before, cell):
        return [it for it in maze.neighbours(cell) if it != before]

    def goes_on(before, cell, moves):
        return moves == 0 or any(goes_on(cell, it, moves - 1) for it in onward(before, cell))

    def entered(before, cell):
        if not goes_on(before, cell, sight):
            return 0
        return 1 + sum(entered(cell, it) for it in onward(before, cell))

    total = 0
    for before, cell, right in zip([way[0], *way], way, way[1:], strict=False):
        heading, goal = centres[cell] - centres[before], centres[way[-1]] - centres[cell]
        liking = {
            it: round(habit(heading, centres[it] - centres[cell], goal), 6)
            for it in onward(before, cell)
        }
        for wrong in liking.keys() - {right}:
            chance = 0.5 if liking[wrong] == liking[right] else liking[wrong] > liking[right]
            total += chance * min(2 * entered(cell, wrong), 0.09 * maze.cells)
    return total


def luckiest(maze, habits=COUNTED, sight=None):
    return min(
        wasted(maze, habit, backwards, sight)
        for habit in habits.values()
        for backwards in (False, True)
    )


def turning(maze):
    """Return the share of corridor cells in which the way turns, and in which the rest do."""
    way = set(map(int, mazesmith.solve(maze).path))
    turns = {True: [], False: []}
    for cell in range(maze.cells):
        ends = maze.neighbours(cell)
        if len(ends) == 2:
            middle = maze.centres[ends].mean(axis=0)
            turns[cell in way].append(not np.allclose(middle, maze.centres[cell]))
    return np.mean(turns[True]), np.mean(turns[False])
