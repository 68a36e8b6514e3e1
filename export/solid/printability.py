"""Judging a finished solid against the process that is to make it. Each finding is a note."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import counted
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.process import PROCESSES, Process, rounded_down

BED = 220  # mm each way, on the commonest printers
_SLACK = 0.02  # mm, for rounded corners and for rounding
_FINE_SHARE = 0.12  # of an inscription: its corners and the ends of its strokes
_LAYER = 0.2  # mm
_WIDEST_LEDGE = 1.0  # mm that a nozzle can lay on air


class Relief(NamedTuple):
    """The finest of what a form has, in mm."""

    wall: float
    groove: float
    depth: float  # of that groove
    ledge: float = 0.0  # how far any flat underside stands out
    round_marks: float = math.inf  # the gap between a mark and the walls


def process_notes(process: Process, parts: Sequence[Part], relief: Relief) -> Iterator[str]:
    yield from _width_notes(process, *relief[:3])
    if relief.round_marks < process.groove - _SLACK:
        yield _too_fine(process, "The gap round a mark", relief.round_marks, "Give larger cells.")
    if process.is_cast:  # the foundry supports its own pattern
        return
    if count := sum(islands(part.mesh) for part in parts):
        yield f"{counted(count, 'island')} would start in mid-air. Print it with supports."
    elif process.needs_slopes and relief.ledge > _WIDEST_LEDGE:
        yield f"The walls are flat ledges of {relief.ledge:g} mm. Print it with supports."


def bed_notes(solid: Solid, advice: Callable[[Floats, float], str]) -> Iterator[str]:
    size = max((part.mesh.size for part in solid.parts), key=lambda it: (round(it.max()), it.sum()))
    if size.max() > BED + _SLACK:
        yield Message(
            "At {:.0f} x {:.0f} x {:.0f} mm it is too large for a printer of {} mm. {}",
            *(*size, BED, advice(size, BED)),
        )
    elif solid.mesh.size.max() > BED + _SLACK:
        yield f"Together the parts are too large for a bed of {BED} mm. Split them in the slicer."


def _width_notes(process: Process, wall: float, groove: float, depth: float) -> Iterator[str]:
    fdm = PROCESSES["fdm"]
    if not process.is_named and (wall < fdm.wall - 1e-9 or groove < fdm.groove - 0.01):
        what = f"A wall of {wall:.2g}" if wall < fdm.wall - 1e-9 else f"A passage of {groove:.2g}"
        yield Message(
            "{} mm is too fine for a 0.4 mm nozzle. Name a --process to have it checked.", what
        )
    if depth > process.slenderest * (groove + _SLACK):
        lowest = rounded_down(process.slenderest * groove)
        yield Message(
            f"Slots of {groove:.2f} mm are {depth:g} mm deep, and the mould may break in them. "
            f"Give --wall-height={lowest:g} or less, or wider passages."
        )


def lettering_notes(process: Process, letters: shapely.Geometry, cure: str) -> Iterator[str]:
    """`cure` says how to get larger letters."""
    least = process.groove - _SLACK
    if math.isfinite(ridge := narrowest_gap(letters, least)):
        what = "What is left between the letters, or within one,"
        yield _too_fine(process, what, ridge, Message("They may run together. {}", cure))
    wide = letters.buffer(-least / 2).buffer(least / 2, join_style="mitre").intersection(letters)
    if (fine := 1 - wide.area / letters.area) > _FINE_SHARE:
        yield Message(
            f"{fine:.0%} of the lettering is finer than the {process.groove:g} mm that "
            f"{process.name} needs, and may not show. Give a bolder --font."
        )


def _too_fine(process: Process, what: str, width: float, cure: str) -> str:
    limit = f"{process.name} needs {process.groove:g}"
    return Message(f"{what} narrows to {width:.2f} mm, and {limit}. {{}}", cure)


def gap_between(walls: shapely.Geometry, marks: shapely.Geometry) -> float:
    return math.inf if marks.is_empty else float(shapely.distance(walls, marks))


def narrowest_gap(areas: shapely.Geometry, limit: float) -> float:
    """The width of the first gap or hole to close as the areas grow. Over `limit` it is infinite.

    A sharp corner has no width, and does not count.
    """

    def counts(gap: float) -> tuple[int, int]:
        parts = shapely.get_parts(shapely.buffer(areas, gap / 2, quad_segs=4))
        return len(parts), int(shapely.get_num_interior_rings(parts).sum())

    low, high = _SLACK, limit
    if counts(high) == (before := counts(low)):
        return math.inf
    while high - low > 0.004:
        middle = (low + high) / 2
        low, high = (middle, high) if counts(middle) == before else (low, middle)
    return (low + high) / 2


def islands(mesh: Mesh) -> int:
    """Count the places above the bed where a layer would begin with nothing under or beside it."""
    heights, normals = mesh.vertices[:, 2].astype(np.float64), mesh.normals
    tails, heads = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    layers = np.floor((heights - heights.min()) / _LAYER + 0.4871)  # no round height is on a cut
    drops = layers[tails] - layers[heads]
    level = pieces(len(heights), np.column_stack((tails, heads))[drops == 0])
    # Of the level patches with no way down, some are the floors of pits. Those face up.
    is_lowest = np.bincount(level[tails], drops > 0) == 0
    faces_down = np.bincount(level[tails], np.repeat(normals[:, 2], 3)) < 0
    is_aloft = np.bincount(level, heights < heights.min() + _LAYER) == 0
    return int(np.count_nonzero(is_lowest & faces_down & is_aloft))
