"""Hanging false branches on a way, until they hold every other cell and the traps that are wanted.

1. Join each cell to the way, through as few of the algorithm's walls as can be.
2. Reshape those branches (annealing.py), in rounds. Each puts more weight on the traps, and so less
   on keeping the algorithm's passages. So no more of its texture is lost than must be.
"""

import math
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, Ints, spread
from mazesmith.core.kernel import new_pulse
from mazesmith.core.maze import Maze
from mazesmith.core.paths import costs_from
from mazesmith.core.randomness import Rng
from mazesmith.generators.routes.annealing import Aim, anneal, measure_all
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.forest import WRONG_MOVES, Forest, Measures
from mazesmith.generators.routes.ground import Ground, Passages, Way
from mazesmith.solvers import traps
from mazesmith.solvers.figures import FEWEST_CHOICES
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.traps import NO_PARENT, Direction, Forks, Walker

_WALL_COST = 1000  # in moves, as the branches are first laid
_LINK_WORTH = 12  # of a stair or a tunnel, beside 1 for any other passage of the algorithm's

_SURE_SIGHT = 1.5  # times the walker's. Traps are made deep enough for someone who sees so far.
# The share of the wrong moves that walkers with other habits should make, so that the traps are not
# laid for the figure alone.
_OTHER_HABITS = 0.7
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))  # of the page, for which a walker may head
_LOST_TO_LOOPS = 0.35  # of the wrong moves, if a braid is to open every dead end
_MOST_WINDING = 0.025  # right angles for each cell, by which branches and way may differ
_BRANCHES_ACROSS = 0.5  # for each cell across the maze, at least: so that not every fork is a trap
_MOST_NEAR_THE_END = 0.1  # of the way, for the goal to count as in sight

# What a unit of shortfall weighs against one of the algorithm's passages, from round to round.
_FIRST_URGENCY_PER_CELL = 1e-4  # a large maze can't afford the slow start that a small one has
_FIRST_URGENCY = (0.1, 3.0)  # at least, and at most
_LAST_URGENCY = 8.0
_MOST_ROUNDS = 120
# The work for each cell, as a guide to whether compiling pays. With no traps to lay, it is less.
_STEPS_PER_CELL = 600
_STEPS_WITH_NO_TRAPS = 100


def hung_on(way: Way, ground: Ground, brief: Brief, rng: Rng) -> Passages:
    """Return the passages of a perfect maze that has this way."""
    graph, cells = ground.graph, np.array(way)
    walkers, shares = _walkers(ground)
    forest, leaves_first = _first_forest(cells, ground, _measures(cells, ground, walkers), rng)
    measure_all(graph, forest, leaves_first)

    wanted = brief.challenge.narrowed()
    for_loops = 1 + _LOST_TO_LOOPS * (brief.braid or 0)
    aim = Aim(
        branches=max(FEWEST_CHOICES + 1, round(_BRANCHES_ACROSS * math.sqrt(ground.cells))),
        least_traps=wanted.least_traps,
        most_traps=wanted.most_traps,
        least_moves=for_loops * wanted.least_moves * shares,
        most_moves=for_loops * wanted.most_moves,
        most_winding=math.inf if brief.is_small else _MOST_WINDING * (ground.cells - len(way)),
    )
    worths = np.where(ground.is_link, _LINK_WORTH, ground.is_carved).astype(np.float64)
    first_urgency = np.clip(_FIRST_URGENCY_PER_CELL * ground.cells, *_FIRST_URGENCY)
    schedule = np.geomspace(first_urgency, _LAST_URGENCY, _MOST_ROUNDS).round(3)
    steps = _STEPS_PER_CELL if wanted.most_moves else _STEPS_WITH_NO_TRAPS
    pulse = new_pulse(_MOST_ROUNDS, steps * ground.cells)
    anneal(graph, forest, aim, worths, schedule, rng, pulse)

    branches = np.column_stack((forest.parents[leaves_first], leaves_first))
    return [*pairwise(way), *map(tuple, branches[::-1].tolist())]


def _walkers(ground: Ground) -> tuple[list[Walker], Floats]:
    """Return the walkers to mislead, and the share of the wrong moves that each should make."""
    counted = traps.walkers_in(ground.carved)
    if ground.carved.traits.is_blind:
        habits = (traps.go_straight_on, traps.turn)
        others = [Walker(habit, Direction.FORWARDS) for habit in habits]
    else:
        sides = (traps.head_towards(*side) for side in _SIDES)
        others = traps.from_either_end(traps.keep_left, traps.keep_right, traps.head_away, *sides)
    return counted + others, np.array([1.0] * len(counted) + [_OTHER_HABITS] * len(others))


def _measures(way: Ints, ground: Ground, walkers: list[Walker]) -> Measures:
    graph, maze = ground.graph, ground.carved
    sight = traps.sight_in(ground.cells, maze.traits.is_blind)
    places, slots = traps.slots_of(graph, way)
    forks = Forks(maze, way, places, graph.neighbours[slots])
    chances = np.column_stack([forks.chances(walker) for walker in walkers])

    # The figure counts a trap beside the goal, but a person would see the goal instead. The first
    # walker's moves have a ceiling too, so that walker's are left as the figure has them.
    near = min(sight, _MOST_NEAR_THE_END * len(way))
    for column, walker in enumerate(walkers[1:], start=1):
        to_go = len(way) - 1 - places if walker.direction is Direction.FORWARDS else places
        chances[to_go < near, column] = 0

    fork_of_edge = np.zeros(len(graph.edges), np.int32)
    fork_of_edge[graph.edge_ids[slots]] = np.arange(len(slots))
    sure_depth = math.floor(_SURE_SIGHT * sight) + 1
    most_cost = math.floor(traps.most_cost(ground.cells))
    directions = _directions(maze, spread(np.diff(graph.offsets))[0], graph.neighbours)
    turning = _turning(way, maze)
    return Measures(sight, sure_depth, most_cost, fork_of_edge, chances, directions, turning)


def _directions(maze: Maze, tails: Ints, heads: Ints) -> Floats:
    """Return the (n, 3) vectors of length 1 between cells, the same on every processor."""
    steps = traps.unit(Problem.of(maze).offsets(tails, heads))
    return np.pad(steps, ((0, 0), (0, 3 - steps.shape[1]))).round(3)


def _turning(way: Ints, maze: Maze) -> float:
    steps = _directions(maze, way[:-1], way[1:])
    turns = 1 - np.sum(steps[:-1] * steps[1:], axis=1)
    return round(math.fsum(turns) / max(len(turns), 1), 3)


def _first_forest(way: Ints, ground: Ground, measures: Measures, rng: Rng) -> tuple[Forest, Ints]:
    """Join each cell to the way. Also return the cells off it, each before its parent."""
    graph = ground.graph
    costs = np.where(ground.is_carved, 1, _WALL_COST) + rng.random(len(graph.edges))
    from_way, before = costs_from(graph, costs[graph.edge_ids], way)
    leaves_first = np.argsort(-from_way, kind="stable")[: ground.cells - len(way)]

    parents = np.full(ground.cells, NO_PARENT, np.int32)
    parents[leaves_first] = before[leaves_first]
    edges = np.zeros(ground.cells, np.int32)
    pairs: Ints = np.column_stack((leaves_first, parents[leaves_first]))
    edges[leaves_first] = ground.edges_between(pairs)
    depths, unseen = np.zeros((2, ground.cells), np.int32)
    totals = np.zeros(WRONG_MOVES + measures.chances.shape[1])
    windings = np.zeros(ground.cells)
    return Forest(parents, edges, depths, unseen, windings, totals, measures), leaves_first
