"""Grids with a number for each cell, whose four bits are its walls."""

import re
from itertools import groupby, permutations

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import InputError, counted
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import Markers, thin_puzzle

_PACKED_ROW = re.compile(r"[0-9A-F]{2,}")
_SEPARATED_ROW = re.compile(r"(?:(?:1[0-5]|(?:0X)?0?[0-9A-F])(?:[ \t,;]+|$)){2,}")
# A digit that a grid of blocks would not have. There, 0 and 1 are cells, and A, B, E and F markers.
_TELLING_DIGIT = re.compile("[2-9CDcd]")
# "A,B,4" is three hexadecimal digits, but more likely an edge and its weight.
_LETTERED_EDGE = re.compile(r"[A-F][ \t,;]+[A-F](?:[ \t,;]+\d+)?")

_FEWEST_VALUES = 3  # with fewer different numbers, it is a grid of blocks
_SURE_VALUES = 8  # half of the sixteen: with so many, it is meant as masks even if they disagree
_MEANT_AGREEMENT = 0.85  # of the walls between cells; random numbers have about a half
# These two rule out readings that agree by chance, or that swap walls and openings.
_LEAST_PASSAGES = 0.7  # to a cell; a perfect maze has nearly 1
_LEAST_CLOSED_BORDER = 0.7  # as a share of the outer walls


def read_wall_masks(text: str, name: str) -> Puzzle | None:
    """Read a grid of wall masks, or return None if the text has none.

    Every order of the bits is tried. In the right one, neighbours agree about their shared wall.
    """
    if not _TELLING_DIGIT.search(text):
        return None
    lines = [line.strip().upper() for line in text.split("\n") if line.strip()]
    rows = _largest_grid(lines)
    if len(rows) < 2 or not _TELLING_DIGIT.search("".join(rows)):
        return None
    masks = np.array([_parse_row(row) for row in rows], np.uint8)
    values = len(np.unique(masks))
    if values < _FEWEST_VALUES:
        return None
    skipped = len(lines) - len(rows)
    for bits in permutations((1, 2, 4, 8)):
        for meaning, wall_bits in (("walls", masks), ("openings", ~masks)):
            walls = _consistent_walls(wall_bits, bits)
            if walls is not None:
                puzzle = thin_puzzle(walls, np.ones(masks.shape, np.bool_), Markers(), name)
                return puzzle.noted_first(*_notes(meaning, bits, skipped))
    is_edge_list = all(_LETTERED_EDGE.fullmatch(row) for row in rows)
    if values >= _SURE_VALUES and len(rows) > skipped and not is_edge_list and _are_meant(masks):
        raise InputError(
            f"{name} looks like wall masks, but its cells disagree about the walls between them, "
            "or its border is open. Check the digits."
        )
    return None


def _are_meant(masks: Ints) -> bool:
    """Tell masks with a few slips from costs, whose bits agree only by chance."""
    agreements = []
    for bits in permutations((1, 2, 4, 8)):
        north, east, south, west = ((masks & bit) > 0 for bit in bits)
        agreements.append(np.append(north[1:] == south[:-1], west[:, 1:] == east[:, :-1]).mean())
    return bool(max(agreements) > _MEANT_AGREEMENT)


def _largest_grid(lines: list[str]) -> list[str]:
    """Find the largest run of lines that are rows with the same number of masks."""
    by_width = groupby(lines, lambda line: len(_parse_row(line)))
    grids = (list(rows) for width, rows in by_width if width)
    return max(grids, key=lambda rows: len(rows) * len(rows[0]), default=[])


def _parse_row(line: str) -> list[int]:
    """Parse packed hex digits, or separated numbers up to 15. Any other line gives []."""
    if _PACKED_ROW.fullmatch(line):
        return [int(digit, 16) for digit in line]
    if _SEPARATED_ROW.fullmatch(line):
        return [int(word, 10 if word.isdigit() else 16) for word in re.findall(r"\w+", line)]
    return []


def _consistent_walls(masks: Ints, bits: tuple[int, ...]) -> WallGrid | None:
    """Read the masks with these bits for north, east, south and west. None if that is no maze."""
    north, east, south, west = ((masks & bit) > 0 for bit in bits)
    if (north[1:] != south[:-1]).any() or (west[:, 1:] != east[:, :-1]).any():
        return None
    passages = np.sum(~north[1:]) + np.sum(~west[:, 1:])
    border = np.concatenate((north[0], south[-1], west[:, 0], east[:, -1]))
    if passages <= _LEAST_PASSAGES * masks.size or border.mean() < _LEAST_CLOSED_BORDER:
        return None
    return WallGrid(np.vstack((north, south[-1:])), np.hstack((west, east[:, -1:])))


def _notes(meaning: str, bits: tuple[int, ...], skipped: int) -> list[str]:
    order = ", ".join(f"{side} {bit}" for side, bit in zip("NESW", bits, strict=True))
    notes = [f"Read each number as a cell's {meaning}: {order}."]
    if skipped:
        notes.append(f"Skipped {counted(skipped, 'line')} of text.")
    return notes
