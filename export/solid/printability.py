"""Judging a finished solid against the process that is to make it. Each finding is a note."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import counted
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.topology import half_edges
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.process import BED, PROCESSES, Process, rounded_down

_SLACK = 0.02  # mm by which a limit may be passed, for rounded corners and for rounding
_FINE_SHARE = 0.12  # of an inscription may be too fine: its corners and the ends of its strokes
_GAP_PRECISION = 0.004  # mm, since a gap is reported to a hundredth
_LAYER = 0.2  # mm: the usual layer of an FDM printer
_LAYER_OFFSET = 0.4871  # layers: about a half, but such that no round height is on a cut
_WIDEST_LEDGE = 1.0  # mm that a nozzle can lay on air


class Relief(NamedTuple):
    """The finest features that a form has, in mm."""

    wall: float  # the thinnest
    groove: float  # the narrowest passage
    depth: float  # of that groove
    ledge: float = 0.0  # how far any flat underside stands out
    round_marks: float = math.inf  # the gap between a mark and the walls


def process_notes(process: Process, parts: Sequence[Part], relief: Relief) -> Iterator[str]:
    """Yield a note for each thing that the process may fail to make, or that needs supports."""
    if not process.is_named:
        yield from _nozzle_notes(relief)
    if relief.depth > process.slenderest * (relief.groove + _SLACK):
        deepest = rounded_down(process.slenderest * relief.groove)
        yield Message(
            f"Slots of {relief.groove:.2f} mm are {relief.depth:g} mm deep, and the mould may "
            f"break in them. Give --wall-height={deepest:g} or less, or wider passages."
        )
    if relief.round_marks < process.groove - _SLACK:
        larger = Message("Give a larger --cell-size.")
        yield _too_fine(process, "The gap round a mark", relief.round_marks, larger)
    if not process.is_cast:  # a foundry supports its own pattern
        yield from _support_notes(process, parts, relief)


def _nozzle_notes(relief: Relief) -> Iterator[str]:
    """Yield a note if a wall, or else a passage, is too fine for FDM, the likeliest process."""
    fdm = PROCESSES["fdm"]
    too_fine = "{} mm is too fine for a 0.4 mm nozzle. Name a --process to have it checked."
    if relief.wall < fdm.wall - 1e-9:
        yield Message(too_fine, f"A wall of {relief.wall:.2g}")
    elif relief.groove < fdm.groove - _SLACK / 2:
        yield Message(too_fine, f"A passage of {relief.groove:.2g}")


def _support_notes(process: Process, parts: Sequence[Part], relief: Relief) -> Iterator[str]:
    """Yield a note if the parts can't be printed without supports."""
    islands = sum(_count_islands(part.mesh) for part in parts)
    if islands:
        yield f"{counted(islands, 'island')} would start in mid-air. Print it with supports."
    elif process.needs_slopes and relief.ledge > _WIDEST_LEDGE:
        yield f"The walls are flat ledges of {relief.ledge:g} mm. Print it with supports."


def bed_notes(solid: Solid, advice: Callable[[Floats, float], str]) -> Iterator[str]:
    """Yield a note if a part, or else all of them together, is too large for the usual printer.

    `advice` is given the largest part's size and the bed's, and says how to make it fit.
    """
    sizes = [part.mesh.size for part in solid.parts]
    largest = max(sizes, key=lambda size: (round(size.max()), size.sum()))
    if largest.max() > BED + _SLACK:
        yield Message(
            "At {:.0f} x {:.0f} x {:.0f} mm it is too large for a printer of {} mm. {}",
            *largest,
            BED,
            advice(largest, BED),
        )
    elif solid.mesh.size.max() > BED + _SLACK:
        yield f"Together the parts are too large for a bed of {BED} mm. Split them in the slicer."


def lettering_notes(process: Process, letters: shapely.Geometry, cure: str) -> Iterator[str]:
    """Yield notes if engraved letters are too close together, or their strokes too fine.

    `cure` is a sentence that says how to get larger letters.
    """
    least = process.groove - _SLACK
    ridge = _narrowest_gap(letters, least)
    if math.isfinite(ridge):
        what = "What is left between the letters, or within one,"
        yield _too_fine(process, what, ridge, Message("They may run together. {}", cure))

    # A morphological opening leaves only what is wide enough.
    opened = letters.buffer(-least / 2).buffer(least / 2, join_style="mitre")
    fine_share = 1 - opened.intersection(letters).area / letters.area
    if fine_share > _FINE_SHARE:
        yield Message(
            f"{fine_share:.0%} of the lettering is finer than the {process.groove:g} mm that "
            f"{process.name} needs, and may not show. Give a bolder --font."
        )


def _too_fine(process: Process, what: str, width: float, cure: str) -> str:
    """Return the note for a gap that is narrower than the process can make."""
    limit = f"{process.name} needs {process.groove:g}"
    return Message(f"{what} narrows to {width:.2f} mm, and {limit}. {{}}", cure)


def gap_between(walls: shapely.Geometry, marks: shapely.Geometry) -> float:
    """Return the least distance from the marks to the walls, which is infinite with no marks."""
    return math.inf if marks.is_empty else float(shapely.distance(walls, marks))


def _narrowest_gap(areas: shapely.Geometry, limit: float) -> float:
    """Find the width of the first gap or hole to close as the areas grow, by bisection.

    Over `limit` it is infinite. A sharp corner has no width, and does not count.
    """

    def count_pieces_and_holes(closed_gap: float) -> tuple[int, int]:
        parts = shapely.get_parts(shapely.buffer(areas, closed_gap / 2, quad_segs=4))
        return len(parts), int(shapely.get_num_interior_rings(parts).sum())

    low, high = _SLACK, limit
    at_first = count_pieces_and_holes(low)
    if count_pieces_and_holes(high) == at_first:
        return math.inf
    while high - low > _GAP_PRECISION:
        middle = (low + high) / 2
        if count_pieces_and_holes(middle) == at_first:
            low = middle
        else:
            high = middle
    return (low + high) / 2


def _count_islands(mesh: Mesh) -> int:
    """Count the places above the bed where a layer would begin with nothing under or beside it."""
    heights = mesh.vertices[:, 2].astype(np.float64)
    bed = heights.min()
    layers = np.floor((heights - bed) / _LAYER + _LAYER_OFFSET)
    tails, heads = half_edges(mesh.faces)
    drops = layers[tails] - layers[heads]
    # A patch is a group of vertices that are joined within one layer.
    patch = pieces(len(heights), np.column_stack((tails, heads))[drops == 0])

    has_no_way_down = np.bincount(patch[tails], drops > 0) == 0
    # The floor of a pit has no way down either, but it faces up.
    upwardness = np.repeat(mesh.normals[:, 2], 3)  # of each half-edge's face
    faces_down = np.bincount(patch[tails], upwardness) < 0
    is_off_the_bed = np.bincount(patch, heights < bed + _LAYER) == 0
    return int(np.count_nonzero(has_no_way_down & faces_down & is_off_the_bed))
