"""Words as a mask."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.fonts.glyphs import DEFAULT_FAMILY, Font
from mazesmith.core.pictures.artwork import placed
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.shapes.masks.ink import Ink, cropped

_PIXELS = 2_000_000
# In ems.
_BORDER = 0.15  # around words that are left blank
_THICKER, _WIDER, _APART, _LINE_PITCH = 0.014, 1.12, 0.13, 1.22
_RULE = (-0.014, 0.1)  # below the baseline
_LIFT = 0.07
_STALK = 0.036  # half the width of what joins a dot to its letter
_BOLD_STROKE = 3.4  # cells

Letters = list[list[Floats]]


def text_ink(text: str, font: Path | None, invert: bool, is_bold: bool = False) -> Ink:
    typeface, region = Font.open(font), None
    glyphs = typeface.letters(text)
    contours = [it for glyph in glyphs for it in glyph]
    if is_bold:
        glyphs, region = _bold(typeface, text)
        contours = _rings(region)
    points = np.concatenate(contours)
    low, size = points.min(axis=0) - _BORDER, np.ptp(points, axis=0) + 2 * _BORDER
    width, height = np.ceil(size * np.sqrt(_PIXELS / size.prod()))
    data = "".join(
        "M" + " ".join(map("{:.4f}".format, (it - low).ravel())) + "z" for it in contours
    )
    pixels = _covered(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {size[0]} {size[1]}"><path d="{data}"/></svg>'
    ).copy()
    corner = np.array([pixels.any(axis=axis).argmax() for axis in (0, 1)])
    moved = tuple([(it - low) * (width, height) / size - corner for it in each] for each in glyphs)
    lent = [it for it in typeface.borrowed if it != DEFAULT_FAMILY]
    notes = (f"Letters that the font lacks are set in {', '.join(lent)}.",) * bool(lent)
    letters = Ink(cropped(pixels), repr(text), None, notes, is_lettering=True, letters=moved)
    if invert:  # blank letters need as many cells to be read as solid ones
        return Ink(~pixels, letters.name, letters.natural_scale, notes)
    if region is None:
        return letters
    region = placed(region, width / size[0], -low * width / size[0] - corner)
    return replace(letters, given_scale=_BOLD_STROKE / letters.stroke, region=region)


@lru_cache(maxsize=4)  # sizing tries the same words on many grids
def _covered(svg: str) -> Flags:
    return np.asarray(rasterised(svg, "the text", has_text=False).getchannel("A")) > 127


def _bold(font: Font, text: str) -> tuple[Letters, Any]:
    """Thicken and space the letters, and stand each line of them on a rule.

    Returns their outlines in reading order, and the whole as polygons.
    """
    import shapely

    letters, joints = [], []
    for row, line in enumerate(filter(str.strip, text.splitlines())):
        shapes = np.array([_area(it) for it in font.letters(line)])
        shifts = _spacing(shapes)
        moves = np.column_stack(
            (shifts - shifts.max() / 2, np.full(len(shapes), row * _LINE_PITCH))
        )
        shapes = shapely.buffer(shapes, _THICKER, join_style="mitre", mitre_limit=2)
        letters += (own := [placed(it, 1, move) for it, move in zip(shapes, moves, strict=True)])
        left, _, right, _ = shapely.total_bounds(own)
        top, bottom = np.add(_RULE, row * _LINE_PITCH)
        joints.append(shapely.box(left, top, right, bottom))
    whole = shapely.union_all([*letters, *joints])
    while len(parts := sorted(shapely.get_parts(whole), key=lambda it: it.area)) > 1:
        is_dot = parts[0].area < 0.06
        rest = shapely.union_all(
            [it for it in parts[1:] if not is_dot or it.area >= 0.06] or parts[1:]
        )
        inside = rest.buffer(-_STALK) or rest
        core = parts[0].centroid if is_dot else parts[0].buffer(-_STALK) or parts[0]
        core = core if core.intersects(parts[0]) else parts[0]
        whole = whole.union(shapely.shortest_line(core, inside).buffer(_STALK))
    return [_rings(it) for it in letters], whole


def _area(contours: list[Floats]) -> Any:
    import shapely
    from manifold3d import CrossSection

    rings = CrossSection.non_zero([it * (_WIDER, 1) for it in contours]).to_polygons()
    whole = shapely.build_area(shapely.MultiLineString([np.vstack((it, it[:1])) for it in rings]))
    # A dot or an accent is lifted, to stay clear of its letter when both are thicker.
    parts = shapely.get_parts(whole)
    top = max(parts, key=lambda it: it.area).bounds[1]
    dots = [it for it in parts if it.bounds[3] < top]
    middle = np.mean([it.centroid.x for it in dots] or [0])
    lifted = (placed(it, 1, np.array([0.4 * (it.centroid.x - middle), -_LIFT])) for it in dots)
    return shapely.union_all([*(it for it in parts if it not in dots), *lifted])


def _spacing(shapes: Any) -> Floats:
    """How far each letter moves to the right. Those that their script joins stay together."""
    import shapely

    lefts, _, rights, _ = shapely.bounds(shapes).T
    order, shifts = np.argsort(lefts, kind="stable"), np.zeros(len(shapes))
    for place, at in enumerate(order[1:], start=1):
        gap = shapely.distance(shapes[at], shapes[order[:place]]).min()
        is_joined = gap < 1e-3 or rights[at] < rights[order[:place]].max()
        shifts[at] = shifts[order[place - 1]] + (0 if is_joined else max(_APART - gap, 0))
    return shifts


def _rings(area: Any) -> list[Floats]:
    import shapely

    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [shapely.get_coordinates(it) for it in rings]
