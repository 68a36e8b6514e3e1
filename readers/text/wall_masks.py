"""Grids with a number for each cell, whose four bits are its walls."""

import re
from itertools import groupby, permutations

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import InputError, counted
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import Markers, thin_puzzle

_PACKED = re.compile(r"[0-9A-F]{2,}")
_PARTED = re.compile(r"(?:(?:1[0-5]|(?:0X)?0?[0-9A-F])(?:[ \t,;]+|$)){2,}")


def read_wall_masks(text: str, name: str) -> Puzzle | None:
    """None unless it has such a grid. Neighbours share a wall, which tells the bits' order."""
    if not re.search("[2-9CDcd]", text):
        return None
    lines = [it.strip().upper() for it in text.split("\n") if it.strip()]
    runs = (list(rows) for width, rows in groupby(lines, lambda it: len(_cells(it))) if width)
    rows = max(runs, key=lambda it: len(it) * len(it[0]), default=[])
    if len(rows) < 2 or not re.search("[2-9CD]", "".join(rows)):
        return None
    masks = np.array([_cells(it) for it in rows], np.uint8)
    if len(np.unique(masks)) < 3:
        return None
    for bits in permutations((1, 2, 4, 8)):
        for are_openings in (False, True):
            if walls := _walls(~masks if are_openings else masks, bits):
                meaning = ", ".join(f"{side} {bit}" for side, bit in zip("NESW", bits, strict=True))
                kind = "openings" if are_openings else "walls"
                notes = [f"Read each number as a cell's {kind}: {meaning}."]
                notes += [f"Skipped {counted(len(lines) - len(rows), 'line')} of text."] * (
                    len(lines) > len(rows)
                )
                present = np.ones(masks.shape, np.bool_)
                return thin_puzzle(walls, present, Markers(), name).noted_first(*notes)
    if len(np.unique(masks)) > 7 and 2 * len(rows) > len(lines):
        raise InputError(
            f"{name} looks like wall masks, but its cells disagree about the walls between them, "
            "or its border is open. Check the digits."
        )
    return None


def _cells(line: str) -> list[int]:
    if _PACKED.fullmatch(line):
        return [int(it, 16) for it in line]
    words = re.findall(r"\w+", line) if _PARTED.fullmatch(line) else []
    return [int(it, 10 if it.isdigit() else 16) for it in words]


def _walls(masks: Ints, bits: tuple[int, ...]) -> WallGrid | None:
    north, east, south, west = (masks & it > 0 for it in bits)
    border = np.concatenate((north[0], south[-1], west[:, 0], east[:, -1]))
    agree = (north[1:] == south[:-1]).all() and (west[:, 1:] == east[:, :-1]).all()
    is_maze = np.sum(~north[1:]) + np.sum(~west[:, 1:]) > 0.7 * masks.size
    if not agree or not is_maze or border.mean() < 0.7:
        return None
    return WallGrid(np.vstack((north, south[-1:])), np.hstack((west, east[:, -1:])))
