"""Mazes in box-drawing characters, redrawn with `+`, `-` and `|`."""

import math
import re
import unicodedata

from mazesmith.core.errors import InputError

_ACROSS, _UPRIGHT = {"l", "r"}, {"u", "d"}
_BOX = "[\u2500-\u2570\u2574-\u257f]"
_BLOCK = re.compile(rf"(?m)^.*{_BOX}.*(?:\n(?:.*{_BOX}.*|[ \tSGEsge]+$))+")
_ARMS = {"UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr"}


def as_thin_walls(text: str) -> str:
    return _BLOCK.sub(_redrawn, text) if re.search(_BOX, text) else text


def _arms(character: str) -> set[str]:
    """The directions (u, d, l, r) of a box character's lines, read from its Unicode name."""
    words = unicodedata.name(character).split() if re.match(_BOX, character) else []
    return set("".join(_ARMS.get(word, "") for word in words))


def _redrawn(block: re.Match[str]) -> str:
    lines = block[0].expandtabs(4).rstrip().split("\n")
    known = {character: _arms(character) for character in set(block[0]) | {" "}}
    arms = [[known[it] for it in line.ljust(max(map(len, lines)))] for line in lines]
    posts = sorted({at for row in arms for at, own in enumerate(row) if own and own != _ACROSS})
    if len(posts) < 2 or not any(own & _ACROSS for own in arms[0]):
        return block[0]  # a rule, or bars beside a grid
    if len(posts) == 2 and not any(own & _ACROSS for row in arms[1:-1] for own in row):
        return "\n".join(line[posts[0] + 1 : posts[1]] for line in lines[1:-1])  # only a frame
    pitch = math.gcd(*(at - posts[0] for at in posts))
    columns = range(posts[0], posts[-1] + 1, pitch)

    # Either every line is one of posts, or there is a line of cells between each two.
    is_spaced = len(lines) % 2 and all(own in (set(), _UPRIGHT) for it in arms[1::2] for own in it)
    written = lines[1::2] if is_spaced else [""] * (len(lines) - 1)
    cells = [[line[at + 1 : at + pitch].strip() for at in columns] for line in written]
    bars = [["d" in row[at] for at in columns] for row in (arms[1::2] if is_spaced else arms[:-1])]
    across = [_walls_across(row, columns) for row in (arms[::2] if is_spaced else arms)]
    if all(map(all, bars + across)):
        return "\n".join(",".join(row[:-1]) for row in cells)  # a ruled table
    if any(len(cell) > 1 or cell in ("#", "X", "1") for row in cells for cell in row):
        raise InputError("The box drawing has both walls and blocks, or words. Keep to one kind.")

    drawn = ["+" + "".join("---+" if stands else "   +" for stands in row) for row in across]
    for number, row in enumerate(zip(bars, cells, strict=True)):
        between = (f"{'|' if stands else ' '}{cell:^3}" for stands, cell in zip(*row, strict=True))
        drawn[number] += "\n" + "".join(between)
    return "\n".join(drawn)


def _walls_across(row: list[set[str]], columns: range) -> list[bool]:
    """Whether a wall stands between each two posts. A partly drawn wall is refused."""
    pieces = [
        {"r" in own for own in row[at + 1 : at + columns.step] or [row[at]]} for at in columns
    ]
    if any(len(piece) > 1 for piece in pieces[:-1]):
        raise InputError("A wall of the box drawing ends between two posts. Check its spaces.")
    return [True in piece for piece in pieces[:-1]]
