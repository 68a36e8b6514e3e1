"""Mazes in box-drawing characters, redrawn with `+`, `-` and `|`."""

import math
import re
import unicodedata

_BOX = "[\u2500-\u2570\u2574-\u257f]"
_BLOCK = re.compile(rf"(?m)^.*{_BOX}.*(?:\n(?:.*{_BOX}.*|[ \tSGEsge]+$))+")
_ARMS = {"UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr"}


def as_thin_walls(text: str) -> str:
    return _BLOCK.sub(_redrawn, text) if re.search(_BOX, text) else text


def _arms(character: str) -> set[str]:
    """The ways in which its lines leave it, which its name tells."""
    words = unicodedata.name(character).split() if re.match(_BOX, character) else []
    return set("".join(_ARMS.get(word, "") for word in words))


def _redrawn(block: re.Match[str]) -> str:
    lines = block[0].expandtabs(4).rstrip().split("\n")
    known = {character: _arms(character) for character in set(block[0]) | {" "}}
    width = max(map(len, lines))
    arms = [[known[character] for character in line.ljust(width)] for line in lines]
    posts = sorted({at for row in arms for at, own in enumerate(row) if own & {"u", "d"}})
    if len(posts) < 2 or not any(own & {"l", "r"} for own in arms[0]):
        return block[0]  # a rule, or bars beside a grid
    pitch = math.gcd(*(at - posts[0] for at in posts))
    columns = range(posts[0], posts[-1] + 1, pitch)
    # Either every line is one of posts, or there is a line of cells between each two.
    is_spaced = len(lines) % 2 and all(
        own in (set(), {"u", "d"}) for row in arms[1::2] for own in row
    )
    step = 2 if is_spaced else 1
    if len(posts) == 2 and not any("r" in row[posts[0] + 1] for row in arms[1:-1]):
        return "\n".join(line[posts[0] + 1 : posts[1]] for line in lines[1:-1])  # only a frame

    drawn = []
    for row in range(0, len(lines), step):
        across = ("r" in arms[row][at + (pitch > 1)] for at in columns[:-1])
        drawn.append("+" + "".join("---+" if stands else "   +" for stands in across))
        if row + step < len(lines):
            inner = lines[row + 1] if is_spaced else ""
            bars = ("|" if "d" in arms[row + step - 1][at] else " " for at in columns)
            cells = (inner[at + 1 : at + pitch].strip()[:3].center(3) for at in columns)
            drawn.append("".join(bar + cell for bar, cell in zip(bars, cells, strict=True)))
    return "\n".join(drawn)
