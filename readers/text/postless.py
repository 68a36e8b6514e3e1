"""Mazes of thin walls that have no posts at their corners, redrawn with posts.

 - - -         _____
|S    |       |_  | |       In the first kind, lines of walls and lines of cells alternate.
 - -          |___|_|       In the second, an underscore is the wall below its own cell.
|G    |
 - - -
"""

import re

from mazesmith.core.errors import InputError

WALL_SYMBOLS = "-=_|+"

_TOP = re.compile(r"[ .,]*([-=_])(?:\1|[ .,SGEsge])*")
_DASHED_LINE = re.compile(r"[-=|+ SGEsge]*")


def with_posts(text: str, name: str) -> str | None:
    """Redraw each such maze in a text, or return None if there is none."""
    if "|" not in text:
        return None
    lines = [line.rstrip() for line in text.expandtabs(4).split("\n")]
    redrawn: list[str] = []
    has_maze = False
    at = 0
    while at < len(lines):
        top = _TOP.fullmatch(lines[at])
        maze = None
        if top and "|" in "".join(lines[at + 1 : at + 2]):
            own = _underscored_lines(lines, at) if top[1] == "_" else _dashed_lines(lines, at)
            maze = _redrawn(own, is_underscored=top[1] == "_")
            lacks_a_corner = lines[at].startswith(" " * (1 + lines[at + 1].index("|")))
            if maze is None and lacks_a_corner and lines[at + 1].lstrip().startswith("|"):
                raise InputError(
                    f"The maze from line {at + 1} of {name} has thin walls that don't line up. "
                    "Check its spaces, or for lost lines."
                )
        if maze is None:
            redrawn.append(lines[at])
            at += 1
        else:
            redrawn += maze
            at += len(own)
            has_maze = True
    return "\n".join(redrawn) if has_maze else None


def _dashed_lines(lines: list[str], top: int) -> list[str]:
    """Return the lines from a top wall to the last line of walls that lies below cells."""
    bottom = top
    while bottom + 2 < len(lines):
        cells, walls = lines[bottom + 1 : bottom + 3]
        if "|" not in cells or re.search("[-=]", cells) or not _DASHED_LINE.fullmatch(walls):
            break
        bottom += 2
    is_whole = re.search("[-=]", lines[bottom]) and "|" not in "".join(lines[bottom + 1 :][:1])
    return lines[top : bottom + 1] if is_whole else []


def _underscored_lines(lines: list[str], top: int) -> list[str]:
    bottom = top
    while bottom + 1 < len(lines) and "|" in lines[bottom + 1]:
        bottom += 1
    return lines[top : bottom + 1] if "_" in lines[bottom] else []


def _redrawn(lines: list[str], is_underscored: bool) -> list[str] | None:
    """Give one maze its posts. Return None if no spacing of them suits all its walls."""
    bars = {bar.start() for line in lines for bar in re.finditer(r"\|", line)}
    if len(bars) < 2:
        return None
    left, right = min(bars), max(bars)
    if any(len(line) > right + 1 or line[:left].strip() for line in lines):
        return None
    rows = [line.ljust(right + 1)[left:] for line in lines]
    across = rows if is_underscored else rows[::2]
    for pitch in range(right - left, 1, -1):
        is_under_bars = all((bar - left) % pitch == 0 for bar in bars)
        if is_under_bars and all(_has_whole_walls(row, pitch) for row in across):
            break
    else:
        return None

    def posted(row: str) -> str:
        return "+" + "".join(f"{piece}+" for piece in _between_posts(row, pitch))

    if not is_underscored:
        return [row if number % 2 else posted(row) for number, row in enumerate(rows)]
    result = [posted(rows[0].replace("_", "-"))]
    for row in rows[1:]:
        result += [re.sub("[_.,]", " ", row), posted(re.sub("[^_]", " ", row).replace("_", "-"))]
    return result


def _between_posts(row: str, pitch: int) -> list[str]:
    return [row[post + 1 : post + pitch] for post in range(0, len(row) - 1, pitch)]


def _has_whole_walls(row: str, pitch: int) -> bool:
    """Tell whether no wall stops between two posts. A marker may stand in place of a part."""
    return not any(
        " " in piece and re.search("[-=_]", piece) for piece in _between_posts(row, pitch)
    )
