"""The traps beside a way, and the moves that they cost someone who looks ahead.

A walker never enters a passage that ends within sight, and otherwise chooses by habit. A trap is a
false branch that leads further than that. In one, the walker goes on until the rest is in sight.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, spread
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import by_item, kernel
from mazesmith.core.maze import Maze
from mazesmith.solvers.problem import Problem

NO_PARENT = -1
MOVES_PER_CELL = 2  # in, and out again
_MOST_COST = 0.09  # of one trap, in moves for each cell of the maze: then anyone would turn back
_TOSS = 0.5  # the chance of a wrong turn that looks just as good as the right one
_DECIMALS = 6  # kept in a liking, so that a tie falls the same way on every processor


class Direction(IntEnum):
    """Which way someone walks the solution. The value is a step of the index into it."""

    FORWARDS = 1
    BACKWARDS = -1


class Steps(NamedTuple):
    """Steps that a walker could take, as (n, 2) or (n, 3) vectors."""

    heading: Floats  # of the step before, of length 1; 0 where there was none
    step: Floats  # of length 1
    nearer: Floats  # (n,): by how much it nears the walker's goal, for each unit of its length
    rise: Floats  # (n,): the same, if only up and down count


Habit = Callable[[Steps], Floats]  # how well a walker likes each step


def toss_a_coin(steps: Steps) -> Floats:
    return np.zeros(len(steps.step))


def head_for_the_goal(steps: Steps) -> Floats:
    return steps.nearer


def go_straight_on(steps: Steps) -> Floats:
    return np.asarray(np.sum(steps.heading * steps.step, axis=1))


def turn(steps: Steps) -> Floats:
    return -go_straight_on(steps)


def keep_left(steps: Steps) -> Floats:
    return -keep_right(steps)


def keep_right(steps: Steps) -> Floats:
    return np.arctan2(cross(steps.heading[:, :2], steps.step[:, :2]), go_straight_on(steps))


def head_away(steps: Steps) -> Floats:
    return -steps.nearer


def head_towards(across: float, down: float) -> Habit:
    """Return the habit of heading for one side of the page."""
    return lambda steps: across * steps.step[:, 0] + down * steps.step[:, 1]


def pull(steps: Steps) -> Floats:
    return steps.rise


class Walker(NamedTuple):
    """An imagined solver."""

    habit: Habit
    direction: Direction


def from_either_end(*habits: Habit) -> list[Walker]:
    return [Walker(habit, direction) for habit in habits for direction in Direction]


def walkers_in(maze: Maze) -> list[Walker]:
    """Return those whose least cost is the maze's wrong moves."""
    if maze.traits.is_blind:
        return [Walker(pull, Direction.FORWARDS)]
    return from_either_end(toss_a_coin, head_for_the_goal, go_straight_on, turn)


def sight_in(cells: int, is_blind: bool = False) -> int:
    """Return the moves that a walker sees ahead."""
    return 0 if is_blind else math.ceil(math.sqrt(cells) / 2)


def most_cost(cells: int) -> float:
    """Return the most moves that one trap can cost."""
    return _MOST_COST * cells


@dataclass(frozen=True)
class Forks:
    """Wrong turns from a way, which need not be open yet."""

    maze: Maze
    way: Ints
    places: Ints  # (forks,): the index in the way of the cell that each leaves
    wrong_cells: Ints  # (forks,): the cell that each enters

    def chances(self, walker: Walker) -> Floats:
        """Return the chance that a walker tries each wrong turn before the right one."""
        way = self.way[:: walker.direction]
        places = self.places
        if walker.direction is Direction.BACKWARDS:
            places = len(way) - 1 - places
        right_cells = way[np.minimum(places + 1, len(way) - 1)]
        right = np.round(walker.habit(self._steps(way, places, right_cells)), _DECIMALS)
        wrong = np.round(walker.habit(self._steps(way, places, self.wrong_cells)), _DECIMALS)
        chances = np.where(wrong == right, _TOSS, wrong > right)
        return np.where(places == len(way) - 1, 0.0, chances)  # at the goal the walk is over

    @cached_property
    def _problem(self) -> Problem:
        return Problem.of(self.maze)

    def _steps(self, way: Ints, places: Ints, entered: Ints) -> Steps:
        offsets = self._problem.offsets
        cells, goal = way[places], int(way[-1])
        heading = offsets(way[np.maximum(places - 1, 0)], cells)
        step = offsets(cells, entered)
        before, after = offsets(cells, goal), offsets(entered, goal)
        nearer = (norms(before) - norms(after)) / _lengths(step)
        rise = (np.abs(before[:, 1]) - np.abs(after[:, 1])) / _lengths(step)
        return Steps(unit(heading), unit(step), nearer, rise)


def _lengths(vectors: Floats) -> Floats:
    return np.maximum(norms(vectors), 1e-9)


def unit(vectors: Floats) -> Floats:
    return vectors / _lengths(vectors)[:, None]


def wrong_moves(maze: Maze, way: Ints, cells: int) -> int:
    """Count the moves that the luckiest walker wastes, in a maze of so many open cells."""
    parents, unseen = _unseen_cells(maze.graph, way, sight_in(cells, maze.traits.is_blind))
    places, slots = slots_of(maze.graph, way)
    wrong_cells = maze.graph.neighbours[slots]
    is_trap = (parents[wrong_cells] == way[places]) & (unseen[wrong_cells] > 0)
    wrong_cells, first = np.unique(wrong_cells[is_trap], return_index=True)
    forks = Forks(maze, way, places[is_trap][first], wrong_cells)
    costs = np.minimum(MOVES_PER_CELL * unseen[wrong_cells], most_cost(cells))
    return round(min(math.fsum(forks.chances(walker) * costs) for walker in walkers_in(maze)))


def slots_of(graph: Graph, way: Ints) -> tuple[Ints, Ints]:
    """List every slot of the way's cells. Return the index in the way of each, and the slot."""
    places, ranks = spread(np.diff(graph.offsets)[way])
    return places, graph.offsets[way[places]] + ranks


@kernel
def _unseen_cells(graph: Graph, way: Ints, sight: int) -> tuple[Ints, Ints]:
    """Return each cell's parent towards the way, and the cells from it on that a walker enters.

    Each cell hangs on a shortest path from the way, so a loop counts as two dead ends that meet.
    """
    parents = by_item(np.full(graph.cells, NO_PARENT, np.int32))
    depths = by_item(np.zeros(graph.cells, np.int32))  # cells on the longest path onward; 0 if new
    unseen = by_item(np.zeros(graph.cells, np.int32))
    queue = by_item(np.empty(graph.cells, np.int32))
    for place in range(len(way)):
        queue[place] = way[place]
        depths[way[place]] = 1
    head, tail = 0, len(way)
    while head < tail:
        cell = queue[head]
        head += 1
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            neighbour = graph.neighbours[slot]
            if depths[neighbour] == 0:
                depths[neighbour] = 1
                parents[neighbour] = cell
                queue[tail] = neighbour
                tail += 1

    for place in range(tail - 1, len(way) - 1, -1):  # children before their parents
        cell = queue[place]
        if depths[cell] > sight:
            unseen[cell] += 1
        unseen[parents[cell]] += unseen[cell]
        depths[parents[cell]] = max(depths[parents[cell]], depths[cell] + 1)
    return np.asarray(parents), np.asarray(unseen)
