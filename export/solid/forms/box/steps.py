"""A stage's solution in words, for someone who holds the box and can't see the maze."""

import math
from itertools import pairwise

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.export.solid.forms.box.grooves import Grooves

HOW = (
    "Hold the grip. Turns are of the other part, as seen when you look at its closed end.",
    "Pull draws the two apart, and Push brings them together. To shut it, undo them, last first.",
)

# In mm.
_AHEAD = 2.0  # beyond a move, where the groove either goes on or does not
_OFF_A_GROOVE = 0.5
_LEAST_SLIDE = 0.5  # less would be rounded to nothing
_LEAST_TURN = 0.3


def steps(grooves: Grooves) -> tuple[str, ...]:
    """Tell each move that opens the stage.

    Turns are of the outer part, as seen from beyond its closed end. Whichever part is held still,
    and whichever has the maze, that sense is the same.
    """
    way = shapely.simplify(shapely.LineString(grooves.way(grooves.solution)), 0.05)
    corners = shapely.get_coordinates(way)[:-1]  # the last move is told apart
    period = grooves.stage.panel.width
    copies = np.vstack([grooves.lines + (turn * period, 0) for turn in range(-2, 3)])
    lines = shapely.multilinestrings(shapely.linestrings(copies))
    said = []
    for start, end in pairwise(corners):
        move = end - start
        words = _move(move, grooves.stage.radius)
        x, y = end + _AHEAD * move / math.hypot(*move)
        if shapely.distance(lines, shapely.Point(x % period, y)) > _OFF_A_GROOVE:
            words += ", to the stop"
        said.append(f"{words}.")
    if grooves.stage.box.ridge:
        said[0] = said[0].replace("°", "°, over the click")
    return (*said, "Pull it off.")


def _move(move: Floats, radius: float) -> str:
    along, up = move
    sense = "anticlockwise" if along > 0 else "clockwise"
    turn = f"{sense} {abs(math.degrees(along / radius)):.0f}°"
    slide = f"{'Pull' if up > 0 else 'Push'} {abs(up):.0f} mm"
    if abs(up) < _LEAST_SLIDE:
        return f"Turn {turn}"
    if abs(along) < _LEAST_TURN:
        return slide
    return f"{slide} while turning {turn}"
