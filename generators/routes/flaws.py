"""Measuring how far a designed maze falls short of its brief."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import counted
from mazesmith.core.graph import pieces
from mazesmith.core.levels import ONE_DIRECTION, goes_both_ways
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.ground import Way, edges_within
from mazesmith.solvers import figures
from mazesmith.solvers.traps import sight_in, wrong_moves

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
# The share of the cells that a tour comes near, from which no user would see a fault.
_FAIR_REACH = 0.85


class Flaw(NamedTuple):
    """One way in which a maze falls short."""

    size: float  # 0 if it is good enough
    note: str = ""  # what the user should be told, if anything


_NO_FLAW = Flaw(0)


def find_flaws(brief: Brief, maze: Maze, way: Way) -> list[Flaw]:
    """Measure a maze that has this solution against the brief.

    The gravest kind of flaw comes first, and one brief always gives the same kinds. So two mazes
    are compared by comparing their lists of sizes.
    """
    if brief.is_labyrinth:
        return [_unused_cells(brief, way), _one_direction(brief, way)]

    flaws = [_poor_picture(brief, way), _few_choices(maze, way), _one_direction(brief, way)]
    coverage = [_missed_letters(brief, way), _poor_reach(brief, maze, way)]
    challenge = _wrong_challenge(brief, maze, way)
    flaws += [challenge, *coverage] if brief.traps_come_first else [*coverage, challenge]
    return [*flaws, _helpful_stairs(brief, maze, way)]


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
    if brief.spelling and cover == 1:
        return _NO_FLAW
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
    note = f"The solution leaves out a stroke of {largest} cells. Give more cells, or hide less."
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
    shortfall = max(brief.grade.least_reach - reach, 0)
    could_have_more = brief.given & {"grid", "rings"}
    if not shortfall or reach >= _FAIR_REACH or brief.is_small or not could_have_more:
        return Flaw(shortfall)
    note = f"The tour comes near only {reach:.0%} of the cells. Give more, or a fuller shape."
    return Flaw(shortfall, note)


def _wrong_challenge(brief: Brief, maze: Maze, way: Way) -> Flaw:
    """Measure how far the traps and the wrong moves are out of range, as shares of their bounds."""
    if not brief.difficulty:
        return _NO_FLAW
    wanted, path = brief.challenge, np.array(way)
    traps = figures.trap_count(maze.graph, path, sight_in(maze.cells, brief.is_blind))
    moves = wrong_moves(maze, path, maze.cells)
    trap_bound = min(max(traps, wanted.least_traps), wanted.most_traps)
    move_bound = min(max(moves, wanted.least_moves), wanted.most_moves)
    size = abs(traps - trap_bound) / max(trap_bound, 1) + abs(moves - move_bound) / max(
        move_bound, 1
    )
    could_have_more = brief.given & {"grid", "rings", "braid"}
    if not size or "difficulty" not in brief.given or not could_have_more:
        return Flaw(size)  # the user asked for no figure, or could change nothing

    found, asked = counted(moves, "wrong move"), move_bound
    if traps != trap_bound:
        found, asked = counted(traps, "trap"), trap_bound
    advice = "Give a smaller --braid." if brief.braid else "Give more cells or a fuller shape."
    note = f"This maze has {found}, and --difficulty={brief.difficulty} asks for {asked}. {advice}"
    return Flaw(size, Message(note))


def _helpful_stairs(brief: Brief, maze: Maze, way: Way) -> Flaw:
    """Count how many more stairs are on the way than lead astray, if half should."""
    if not brief.grade.stairs_mislead:
        return _NO_FLAW
    levels = maze.layout.levels
    stairs = np.count_nonzero(np.diff(levels[maze.passages]))
    on_way = np.count_nonzero(np.diff(levels[way]))
    return Flaw(max(int(2 * on_way - stairs), 0))
