"""Measuring how far a designed maze falls short of its brief."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import counted
from mazesmith.core.graph import pieces
from mazesmith.core.levels import ONE_DIRECTION, goes_both_ways
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.generators.routes.brief import Brief, Direction
from mazesmith.generators.routes.ground import Way, edges_within
from mazesmith.solvers import figures
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.wall_follower import wall_follower

# What is good enough. A stricter bar costs more attempts, and brings more notes. Those that are
# marked TIGHT hold for layouts such as triangles, where a path has less room to turn.

# The share of the cells that a labyrinth takes in.
_LABYRINTH_COVER = 0.9
_TIGHT_LABYRINTH_COVER = 0.8
# The share of a hidden picture's ink that the way takes in.
_INK_COVER = 0.95
_TIGHT_INK_COVER = 0.8
# The share of the way that lies on the ink.
_WAY_ON_INK = 0.85
# Cells in one patch of missed ink that is only a speck. A larger patch is a missing stroke.
_SPECK_CELLS = 4
_TIGHT_SPECK_CELLS = 12
# The same as a share of all the ink, since a large picture can do without more.
_SPECK_SHARE = 0.006
# The share of the cells that a tour comes near. Below this it is tried again.
_REACH_WANTED = 0.91
# Below this share, a user who chose the cells is told as well.
_REACH_PROMISED = 0.85

# Moves for each cell of the maze, that someone who heads for the goal should need.
_EFFORT = 0.95
_BAND_EFFORT = 1
_EXTREME_BAND_EFFORT = 1.25
# A shortfall in that effort is divided by this, so as not to outweigh the next two.
_EFFORT_DISCOUNT = 3
# The share of that effort that any other walker should need.
_OTHER_EFFORT = 0.98
# The share of the cells off the way that lie on either hand, so that neither wall is a short cut.
_LEAST_SIDE = 0.33


class Flaw(NamedTuple):
    """One way in which a maze falls short."""

    size: float  # 0 if it is good enough
    note: str = ""  # what the user should be told, if anything


_NO_FLAW = Flaw(0)


def find_flaws(brief: Brief, maze: Maze, way: Way, decisions: int) -> list[Flaw]:
    """Measure a maze, with this solution and so many real decisions, against the brief.

    The gravest kind of flaw comes first, and one brief always gives the same kinds. So two mazes
    are compared by comparing their lists of sizes.
    """
    if brief.is_labyrinth:
        return [_unused_cells(brief, way), _one_direction(brief, way)]

    flaws = [_poor_picture(brief, way), _few_choices(maze, way), _one_direction(brief, way)]
    coverage = [_missed_letters(brief, way), _poor_reach(brief, maze, way)]
    if brief.decisions_come_first:
        flaws += [_wrong_decision_count(brief, decisions), *coverage]
    elif brief.is_tour:
        flaws += [*coverage, _wrong_decision_count(brief, decisions)]
    else:
        flaws += coverage
    if brief.difficulty in ("hard", "extreme") or (brief.is_tour and not brief.difficulty):
        flaws.append(_short_cuts(brief, maze, way))
    return flaws


def _unused_cells(brief: Brief, way: Way) -> Flaw:
    """Measure how many cells too few a labyrinth takes in, as a share of all."""
    cover = len(way) / brief.layout.cells
    wanted = _TIGHT_LABYRINTH_COVER if brief.is_tight else _LABYRINTH_COVER
    if cover >= wanted:
        return _NO_FLAW
    note = (
        f"The path takes in only {cover:.0%} of the cells: the rest leave it no room to turn. "
        "Give more cells or a fuller shape."
    )
    return Flaw(wanted - cover, note)


def _few_choices(maze: Maze, way: Way) -> Flaw:
    """Count the forks that the way lacks, to be a puzzle at all."""
    return Flaw(max(figures.FEWEST_CHOICES - figures.choices(maze.graph, np.array(way)), 0))


def _one_direction(brief: Brief, way: Way) -> Flaw:
    """Check that the way goes both up and down between levels, if it should."""
    if brief.climbs and not goes_both_ways(brief.layout, way):
        return Flaw(1, ONE_DIRECTION)
    return _NO_FLAW


def _poor_picture(brief: Brief, way: Way) -> Flaw:
    """Measure how badly the way draws the hidden picture."""
    ink = brief.ink
    if ink is None:
        return _NO_FLAW
    cover = ink[way].sum() / ink.sum()
    on_ink = ink[way].mean()
    wanted_cover = _TIGHT_INK_COVER if brief.is_tight else _INK_COVER
    shortfall = max(wanted_cover - cover, _WAY_ON_INK - on_ink)
    if shortfall <= 0:
        return _missed_stroke(brief, ink, way)
    note = (
        f"The solution covers {cover:.1%} of the picture, and {1 - on_ink:.1%} of it lies "
        "outside. Give more cells or a bolder picture."
    )
    return Flaw(1 + shortfall, note)  # graver than any missed stroke


def _missed_stroke(brief: Brief, ink: Flags, way: Way) -> Flaw:
    """Measure the largest patch of ink that the way leaves out, as a share of all the ink."""
    is_missed = ink.copy()
    is_missed[way] = False
    patches = pieces(len(ink), edges_within(brief.layout.graph.edges, is_missed))
    largest = np.bincount(patches).max()
    speck = _TIGHT_SPECK_CELLS if brief.is_tight else _SPECK_CELLS
    if largest <= max(speck, _SPECK_SHARE * ink.sum()):
        return _NO_FLAW
    note = (
        f"The solution leaves out a stroke of {largest} cells. Give more cells, or fewer letters."
    )
    return Flaw(largest / ink.sum(), note)


def _missed_letters(brief: Brief, way: Way) -> Flaw:
    """Count the letters of a maze shaped as words that the way does not enter."""
    letters = brief.letters
    if letters is None:
        return _NO_FLAW
    missed = len(np.setdiff1d(letters[letters >= 0], letters[way]))
    if not missed:
        return _NO_FLAW
    if not brief.ends.given:
        return Flaw(missed)  # nothing that the user could change would help
    return Flaw(missed, f"Between these ends the way misses {counted(missed, 'letter')}.")


def _poor_reach(brief: Brief, maze: Maze, way: Way) -> Flaw:
    """Measure how many cells too few a tour comes near, as a share of all."""
    if not brief.is_tour:
        return _NO_FLAW
    reach = figures.reach(maze, np.array(way), brief.radius)
    shortfall = max(_REACH_WANTED - reach, 0)
    could_have_more = brief.given & {"grid", "rings"}
    if reach >= _REACH_PROMISED or brief.is_small or not could_have_more:
        return Flaw(shortfall)
    note = f"The tour comes near only {reach:.0%} of the cells. Give more, or a fuller shape."
    return Flaw(shortfall, note)


def _wrong_decision_count(brief: Brief, decisions: int) -> Flaw:
    """Count the real decisions that are too few or too many for the difficulty."""
    wanted = brief.decisions
    if decisions < wanted.least:
        error = wanted.least - decisions
        bound = f"at least {wanted.least}"
    elif decisions > wanted.most:
        error = decisions - wanted.most
        bound = f"at most {wanted.most}"
    else:
        return _NO_FLAW
    if "difficulty" not in brief.given:
        return Flaw(error)  # the user asked for no number, so there is nothing to tell

    is_direct = brief.route.via and not brief.is_tour
    advice = "Add --route=tour." if is_direct else "Give more cells or a fuller shape."
    note = Message(
        f"This maze has {counted(decisions, 'real decision')}, "
        f"and --difficulty={brief.difficulty} asks for {bound}. {advice}"
    )
    return Flaw(error, note)


def _short_cuts(brief: Brief, maze: Maze, way: Way) -> Flaw:
    """Measure what a solver saves by heading for the goal, starting there, or keeping to a wall."""
    effort, *other_efforts = _walkers_efforts(brief, maze, way)
    if brief.is_band:  # what matters most is that pulling at a box fails
        wanted = _EXTREME_BAND_EFFORT if brief.difficulty == "extreme" else _BAND_EFFORT
        return Flaw(max(wanted - effort / maze.cells, 0))

    shortfalls = [
        (_EFFORT - effort / maze.cells) / _EFFORT_DISCOUNT,
        _LEAST_SIDE - _smaller_side(maze, way),
    ]
    shortfalls += [_OTHER_EFFORT - other / max(effort, 1) for other in other_efforts]
    return Flaw(sum(max(shortfall, 0) for shortfall in shortfalls))


def _walkers_efforts(brief: Brief, maze: Maze, way: Way) -> list[int]:
    """Count the moves that each of the brief's walkers needs to solve the maze."""
    reversed_maze = maze.changed(start=way[-1], goals=(way[0],), doors=maze.doors[::-1])
    efforts = []
    for walker in brief.walkers(way):
        walked = maze if walker.direction is Direction.FORWARDS else reversed_maze
        efforts.append(figures.walk_downhill(walked, walker.distances))
    return efforts


def _smaller_side(maze: Maze, way: Way) -> float:
    """Return the share of the cells off the way that lie on its emptier hand, from 0 to 0.5."""
    # A wall follower visits the way, and all that branches off it on the right.
    on_right = len(wall_follower(Problem.of(maze)).visited) - len(way)
    off_way = max(maze.cells - len(way), 1)
    return 0.5 - abs(on_right / off_way - 0.5)
