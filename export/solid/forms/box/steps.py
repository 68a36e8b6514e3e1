"""A stage's solution in words, for someone who holds the box and can't see the maze."""

import math

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.export.solid.forms.box.grooves import Grooves

_AHEAD = 2.0  # mm beyond a move, where the groove either goes on or does not


def steps(grooves: Grooves) -> tuple[str, ...]:
    """Turns are of the outer part, as seen from beyond its closed end.

    Whichever part is held still, and whichever has the maze, that sense is the same.
    """
    way = shapely.simplify(shapely.LineString(grooves.way(grooves.solution)), 0.05)
    corners, period = shapely.get_coordinates(way), grooves.stage.panel.width
    copies = np.vstack([grooves.lines + (turn * period, 0) for turn in range(-2, 3)])
    lines = shapely.multilinestrings(shapely.linestrings(copies))
    said = []
    for end, move in zip(corners[1:-1], np.diff(corners, axis=0), strict=False):
        x, y = end + _AHEAD * move / math.hypot(*move)
        is_stopped = shapely.distance(lines, shapely.Point(x % period, y)) > 0.5
        said.append(_move(move, grooves.stage.radius) + ", to the stop" * bool(is_stopped))
    if grooves.stage.box.ridge:
        said[0] = said[0].replace("°", "°, over the click")
    return (*(f"{it}." for it in said), "Pull it off.")


def _move(move: Floats, radius: float) -> str:
    along, up = move
    turn = (
        f"{'anticlockwise' if along > 0 else 'clockwise'} {abs(math.degrees(along / radius)):.0f}°"
    )
    slide = f"{'Pull' if up > 0 else 'Push'} {abs(up):.0f} mm"
    if abs(up) < 0.5:
        return f"Turn {turn}"
    return slide if abs(along) < 0.3 else f"{slide} while turning {turn}"
