"""Capitals and digits that are made of whole square cells, for a solution to spell."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Ints
from mazesmith.shapes.masks.ink import Ink

Glyph = NDArray[np.str_]  # the marks of one letter, in rows

_BLANK = "."
_STEPS = {">": (0, 1), "<": (0, -1), "v": (1, 0), "^": (-1, 0)}

# In cells.
_HEIGHT = 10
_LETTER_GAP = 2
_SPACE = 3  # beyond the gaps on either side of it
_LINE_GAP = 4
_LONE_I = "\N{ROMAN NUMERAL ONE}"  # has serifs, without which it would be taken for an L
_HEARTS = str.maketrans({"\N{HEAVY BLACK HEART}": "\N{BLACK HEART SUIT}", "\ufe0f": None})
_PAUSES = re.compile(r"[,;:\N{EN DASH}\N{EM DASH}-]")  # each becomes a space
_FLOATING = re.compile(r"[\u0300-\u036f'\"\u2018-\u201f]")  # accents, apostrophes and quotes


@cache
def glyphs() -> dict[str, Glyph]:
    """Read the font: after its heading, blocks of letters under their names."""
    _, *blocks = Path(__file__).with_suffix(".txt").read_text("utf-8").strip().split("\n\n")
    found = {" ": np.full((_HEIGHT, _SPACE), _BLANK)}
    for block in blocks:
        for name, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            found[name] = np.array([list(row) for row in rows])
    return found


def _lines_of(text: str) -> list[str]:
    plain = _FLOATING.sub("", _PAUSES.sub(" ", unicodedata.normalize("NFD", text.upper())))
    lines = unicodedata.normalize("NFC", plain).translate(_HEARTS).splitlines()
    words = (line.split() for line in lines if line.strip())
    return [" ".join(_LONE_I if word == "I" else word for word in line) for line in words]


def loses_marks(text: str) -> bool:
    """Tell whether a text has accents or apostrophes, which no path of cells could reach."""
    return bool(_FLOATING.search(unicodedata.normalize("NFD", text)))


def can_set(text: str) -> bool:
    return any(_lines_of(text)) and not lacks(text)


def lacks(text: str) -> list[str]:
    """List the letters of a text that the font does not have."""
    return sorted(set("".join(_lines_of(text))) - glyphs().keys())


@lru_cache(maxsize=8)
def cell_ink(text: str) -> Ink:
    """Set the words in centred lines, one pixel to a cell."""
    lines = [[glyphs()[letter] for letter in line] for line in _lines_of(text)]
    widths = [sum(glyph.shape[1] + _LETTER_GAP for glyph in line) - _LETTER_GAP for line in lines]
    pixels = np.zeros((len(lines) * (_HEIGHT + _LINE_GAP) - _LINE_GAP, max(widths)), np.bool_)
    paths: list[Ints] = []
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        top, left = row * (_HEIGHT + _LINE_GAP), (max(widths) - width) // 2
        letters = []
        for glyph in line:
            pixels[top : top + _HEIGHT, left : left + glyph.shape[1]] = glyph != _BLANK
            if (glyph != _BLANK).any():
                letters.append(_path_of(glyph) + (top, left))
            left += glyph.shape[1] + _LETTER_GAP
        # The way goes to and fro, so that no line leads back across the words.
        paths += [path[::-1] for path in letters[::-1]] if row % 2 else letters
    return Ink(pixels, repr(text), is_lettering=True, spelling=tuple(paths))


def _path_of(glyph: Glyph) -> Ints:
    """Follow the arrows through a letter. Return the row and column of each cell."""
    cells = [(row, column) for row, column in np.argwhere(glyph != _BLANK).tolist()]
    onward = {
        (row, column): (row + _STEPS[mark][0], column + _STEPS[mark][1])
        for row, column in cells
        if (mark := glyph[row, column]) in _STEPS
    }
    path = [cell for cell in cells if cell not in onward.values()]
    while path[-1] in onward:
        path.append(onward[path[-1]])
    return np.array(path)
