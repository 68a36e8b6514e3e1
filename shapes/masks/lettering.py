"""Words as a mask."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.fonts.glyphs import DEFAULT_FAMILY, Font
from mazesmith.core.fonts.spacing import shifts_apart
from mazesmith.core.messages import Remark
from mazesmith.core.pictures.artwork import placed
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.shapes.masks.ink import Ink, cropped, ink_box

if TYPE_CHECKING:
    from shapely import Geometry

_PIXELS = 2_000_000  # in the raster of the words, so that even a long line has many to a cell
_BORDER = 0.15  # ems around words that are left blank

# Bold lettering, whose strokes must hold passages and all be joined. Lengths are in ems.
_BOLD_STROKE = 3.4  # cells across a stroke
_WIDENING = 1.12  # the factor by which letters are stretched, which keeps their holes open
_THICKENING = 0.014  # on each side of a stroke
_LETTER_GAP = 0.16  # the least between letters, before they are thickened
_JOINED_UP = 0.6  # pieces to a letter, in a line of such a script
_LINE_PITCH = 1.3  # from one baseline to the next
# Each line stands on legs over a rule. On the rule itself, an L and an i would make a U.
_RULE_TOP = 0.1  # below the baseline
_RULE_BOTTOM = 0.215
_FOOT = 0.05  # above the baseline: what a letter has there, it stands on
_RULE_OVERHANG = 0.13  # past each end of its line, so that it is seen as no part of a letter
_WIDEST_STEM = 0.27  # which goes on as a leg. A wider foot is a bowl, or the bar of an L.
_LEG = 0.19  # under such a foot
_TAIL_GAIN = 0.22  # by which a tail is lengthened
_STRETCHED = (0.03, 0.06)  # below the baseline: where it is, clear of a bowl above and a hook below
_DOT_LIFT = 0.11  # so that a dot or an accent stays clear of its letter when both are thicker
_DOT_SPREAD = 0.4  # the share by which two dots move apart, for the same reason
_DOT_AREA = 0.06  # square ems. A smaller loose part is a dot or an accent, not a letter.
_BETWEEN_LINES = 0.05  # half the width of what joins one line to the next
_STALK = 0.036  # half the width of what joins a loose part to the rest

Contours = list[Floats]  # closed lines, each (points, 2)


def text_ink(text: str, font: Path | None, invert: bool, is_bold: bool = False) -> Ink:
    """Set the words as ink. Bold ones are in one piece, and have a region to clip cells to."""
    modified = font.stat().st_mtime_ns if font and font.is_file() else 0
    return _text_ink(text, font, invert, is_bold, (Path.cwd(), modified))


@lru_cache(maxsize=4)  # a planner tries the same words on many grids
def _text_ink(text: str, font: Path | None, invert: bool, is_bold: bool, version: object) -> Ink:
    """Do the work of `text_ink`. `version` only keys the cache, so a changed font is read again."""
    typeface = Font.open(font)
    letters = typeface.letters(text)
    contours = [contour for letter in letters for contour in letter]
    region = None
    if is_bold:
        letters, region = _set_bold(typeface, text)
        contours = _contours_of(region)

    # The page is in ems, and the raster in pixels.
    points = np.concatenate(contours)
    origin = points.min(axis=0) - _BORDER
    page = np.ptp(points, axis=0) + 2 * _BORDER
    raster = np.ceil(page * np.sqrt(_PIXELS / page.prod()))
    svg = _as_svg([contour - origin for contour in contours], page, raster)
    pixels = _filled_pixels(svg)
    margin = np.array(ink_box(pixels)[:2])  # which cropping takes off the left and the top
    letters_in_pixels = tuple(
        [(contour - origin) * raster / page - margin for contour in letter] for letter in letters
    )

    notes = _borrowing_notes(typeface)
    ink = Ink(
        cropped(pixels), repr(text), notes=notes, is_lettering=True, letters=letters_in_pixels
    )
    if invert:  # blank letters need as many cells to be read as solid ones
        return Ink(~pixels, ink.name, ink.natural_scale, notes)
    if region is None:
        return ink
    region = placed(region, raster[0] / page[0], -origin * raster[0] / page[0] - margin)
    return replace(ink, given_scale=_BOLD_STROKE / ink.stroke, region=region)


def _borrowing_notes(font: Font) -> tuple[str, ...]:
    """Name the other fonts that letters were taken from, apart from the built-in one."""
    lenders = [family for family in font.borrowed if family != DEFAULT_FAMILY]
    if not lenders:
        return ()
    return (Remark("Letters that the font lacks are set in {}.", ", ".join(lenders)),)


def _as_svg(contours: Contours, page: Floats, raster: Floats) -> str:
    """Write the contours as one filled path, for the rasteriser."""
    subpaths = (" ".join(f"{number:.4f}" for number in contour.ravel()) for contour in contours)
    data = "".join(f"M{subpath}z" for subpath in subpaths)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{raster[0]}" height="{raster[1]}" '
        f'viewBox="0 0 {page[0]} {page[1]}"><path d="{data}"/></svg>'
    )


def _filled_pixels(svg: str) -> Flags:
    return np.asarray(rasterised(svg, "the text").getchannel("A")) > 127


def _set_bold(font: Font, text: str) -> tuple[list[Contours], "Geometry"]:
    """Thicken and space the letters, and stand each line of them over a rule.

    Return their outlines in reading order, and the whole as one polygon.
    """
    import shapely

    letters: list[Geometry] = []
    rules: list[Geometry] = []
    baseline = 0.0
    for line in filter(str.strip, text.splitlines()):
        line_letters = _bold_line(font, line, baseline)
        pieces = shapely.get_parts(shapely.union_all(line_letters))
        bodies = np.sum(shapely.area(pieces) >= _DOT_AREA)
        # One letter needs no rule, and a script that is joined up would only be blurred by it.
        has_a_rule = bodies > max(1, _JOINED_UP * len(line_letters))
        has_tails = has_a_rule and any(_has_a_tail(letter, baseline) for letter in line_letters)
        if has_tails:
            line_letters = [_with_a_longer_tail(letter, baseline) for letter in line_letters]
        if letters:  # the way goes on from the line above at this one's first letter
            above = _core(shapely.union_all([*letters, *rules]))
            rules.append(
                shapely.shortest_line(_core(line_letters[0]), above).buffer(_BETWEEN_LINES)
            )
        letters += line_letters
        if has_a_rule:
            left, _, right, _ = shapely.total_bounds(line_letters)
            left, right = left - _RULE_OVERHANG, right + _RULE_OVERHANG
            rules.append(shapely.box(left, baseline + _RULE_TOP, right, baseline + _RULE_BOTTOM))
            rules += [leg for letter in line_letters for leg in _legs(letter, baseline)]
        baseline += _LINE_PITCH + (_TAIL_GAIN if has_tails else 0)
    whole = _with_stalks(shapely.union_all([*letters, *rules]))
    return [_contours_of(letter) for letter in letters], whole


def _has_a_tail(letter: "Geometry", baseline: float) -> bool:
    """Tell whether a letter reaches down to the rule, as g, p and y do."""
    return bool(letter.bounds[3] > baseline + _RULE_TOP + _FOOT)


def _with_a_longer_tail(letter: "Geometry", baseline: float) -> "Geometry":
    """Stretch any tail through the rule, or a y would read as a v."""
    import shapely

    if not _has_a_tail(letter, baseline):
        return letter

    def stretched(points: Floats) -> Floats:
        gains = np.interp(points[:, 1] - baseline, _STRETCHED, (0, _TAIL_GAIN))
        return np.column_stack((points[:, 0], points[:, 1] + gains))

    fine = shapely.segmentize(letter, np.ptp(_STRETCHED) / 4)
    return shapely.transform(fine, stretched).buffer(0).simplify(_THICKENING / 20)


def _legs(letter: "Geometry", baseline: float) -> list["Geometry"]:
    """Return a leg from each of a letter's feet down to the rule, under the most of the letter."""
    import shapely

    if _has_a_tail(letter, baseline):
        return []
    left, top, right, _ = letter.bounds
    feet = letter.intersection(shapely.box(left, baseline - _FOOT, right, baseline))
    legs = []
    for foot in shapely.get_parts(feet):
        if foot.is_empty:
            continue
        first, _, last, _ = foot.bounds
        half = (last - first if last - first <= _WIDEST_STEM else _LEG) / 2
        middle = (first + last) / 2
        if last - first > _WIDEST_STEM and foot.area > 0.95 * foot.envelope.area:
            middles = np.linspace(first + half, last - half, 9)
            columns = shapely.box(middles - half, top, middles + half, baseline)
            middle = middles[
                np.round(shapely.area(shapely.intersection(columns, letter)), 4).argmax()
            ]
        legs.append(
            shapely.box(middle - half, baseline - _FOOT, middle + half, baseline + _RULE_BOTTOM)
        )
    return legs


def _bold_line(font: Font, line: str, baseline: float) -> list["Geometry"]:
    """Return the letters of one line, thickened and spaced out about its middle."""
    import shapely

    shapes = np.array([_widened_letter(contours) for contours in font.letters(line)])
    shifts = shifts_apart(shapes, _LETTER_GAP)
    shifts -= shifts.max() / 2
    thickened = shapely.buffer(shapes, _THICKENING, join_style="mitre", mitre_limit=2)
    return [
        placed(shape, 1, np.array([shift, baseline]))
        for shape, shift in zip(thickened, shifts, strict=True)
    ]


def _widened_letter(contours: Contours) -> "Geometry":
    """Return a letter as polygons, stretched sideways and with its dots and accents moved clear."""
    import shapely
    from manifold3d import CrossSection

    # A font's contours may overlap, and are filled by the non-zero rule, which shapely lacks.
    rings = CrossSection.non_zero([contour * (_WIDENING, 1) for contour in contours]).to_polygons()
    closed = [np.vstack((ring, ring[:1])) for ring in rings]
    parts = shapely.get_parts(shapely.build_area(shapely.MultiLineString(closed)))

    _, body_top, _, _ = max(parts, key=lambda part: part.area).bounds
    is_dot = shapely.bounds(parts)[:, 3] < body_top
    moved_dots = []
    if is_dot.any():
        xs = np.array([dot.centroid.x for dot in parts[is_dot]])
        for dot, shift in zip(parts[is_dot], _DOT_SPREAD * (xs - xs.mean()), strict=True):
            moved_dots.append(placed(dot, 1, np.array([shift, -_DOT_LIFT])))
    return shapely.union_all([*parts[~is_dot], *moved_dots])


def _with_stalks(whole: "Geometry") -> "Geometry":
    """Join the loose parts to the rest by stalks, the smallest part first."""
    import shapely

    while shapely.get_num_geometries(whole) > 1:
        smallest, *others = sorted(shapely.get_parts(whole), key=lambda part: part.area)
        if smallest.area < _DOT_AREA:
            # A dot hangs by its middle from a letter, and not from another dot.
            others = [part for part in others if part.area >= _DOT_AREA] or others
            start = smallest.centroid
        else:
            start = _core(smallest)
        if not start.intersects(smallest):  # as the middle of a ring does not
            start = smallest
        stalk = shapely.shortest_line(start, _core(shapely.union_all(others))).buffer(_STALK)
        whole = whole.union(stalk)
    return whole


def _core(area: "Geometry") -> "Geometry":
    """Return the part of an area in which a stalk can end without sticking out, or else all."""
    core = area.buffer(-_STALK)
    return area if core.is_empty else core


def _contours_of(area: "Geometry") -> Contours:
    import shapely

    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [shapely.get_coordinates(ring) for ring in rings]
