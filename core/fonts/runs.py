"""Splitting a line of text into runs of one direction and script, as HarfBuzz must be given it."""

import re
import unicodedata
from itertools import accumulate, groupby
from typing import NamedTuple

import uharfbuzz as harfbuzz

# The bidirectional classes without which all of a line reads from the left.
_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
# The general categories of accents and joiners, which belong to the character before them.
_ATTACHED_CATEGORIES = ("Mn", "Mc", "Me", "Cf")


class _Run(NamedTuple):
    text: str
    depth: int  # Unicode's embedding level. Odd ones read from the right.


def visual_runs(line: str) -> list[tuple[str, bool]]:
    """Split a line into runs of one direction and script, from left to right on the page.

    Each run is in reading order, and comes with whether it is read from the right.
    """
    runs = []
    start = 0
    for (depth, _), alike in groupby(zip(_embedding_depths(line), _scripts(line), strict=True)):
        end = start + len(list(alike))
        runs.append(_Run(line[start:end], depth))
        start = end
    # Unicode's rule L2: from the deepest level up, reverse each stretch that is at least so deep.
    deepest = max((run.depth for run in runs), default=0)
    for depth in range(deepest, 0, -1):
        runs = _reverse_stretches(runs, depth)
    return [(run.text, run.depth % 2 == 1) for run in runs]


def reads_from_the_right(line: str) -> bool:
    """Tell whether a line as a whole is read from right to left."""
    return min(_embedding_depths(line), default=0) % 2 == 1


def clusters(run: str) -> list[str]:
    """Split a run into its characters, each with the accents and joiners that follow it."""
    found: list[str] = []
    for character in run:
        if found and unicodedata.category(character) in _ATTACHED_CATEGORIES:
            found[-1] += character
        else:
            found.append(character)
    return found


def _reverse_stretches(runs: list[_Run], depth: int) -> list[_Run]:
    """Reverse each stretch of runs that are all at least this deep."""
    reordered: list[_Run] = []
    for is_deep, group in groupby(runs, lambda run: run.depth >= depth):
        stretch = list(group)
        if is_deep:
            stretch.reverse()
        reordered += stretch
    return reordered


def _embedding_depths(line: str) -> list[int]:
    """Return each character's embedding level, by Unicode's bidirectional algorithm."""
    if _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, line)):
        return [0] * len(line)
    import bidi

    # The library gives the levels only in its debugging report, with one for each byte of UTF-8.
    report = str(bidi.get_display(line, debug=True))
    listing = report.rpartition("levels: [")[2].partition("]")[0]
    byte_depths = re.findall(r"\d+", listing)
    first_bytes = accumulate((len(character.encode()) for character in line[:-1]), initial=0)
    return [int(byte_depths[byte]) for byte in first_bytes]


def _scripts(line: str) -> list[str]:
    """Return each character's script. Digits, spaces and marks take that of the letter before."""
    own_scripts = [_script_of(character) for character in line]
    current = next((script for script in own_scripts if script), "")
    scripts = []
    for script in own_scripts:
        current = script or current
        scripts.append(current)
    return scripts


def _script_of(character: str) -> str:
    """Return the ISO 15924 tag of a character's script, or "" if it has none of its own."""
    buffer = harfbuzz.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    if buffer.script in ("Hira", "Kana"):
        return "Hani"  # Japanese mixes three scripts in one run
    return buffer.script or ""
