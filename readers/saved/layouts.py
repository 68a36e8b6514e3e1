"""Reading the layout of a saved maze: flat, on several levels, or on a 3D model."""

import base64
from dataclasses import replace
from typing import Any

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.draped import Draped
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.levels import stacked
from mazesmith.core.meshes.drape import CURVE_POINTS, Drape
from mazesmith.core.meshes.topology import half_edges
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.options.kinds import parse_colour
from mazesmith.core.pictures.artwork import Artwork, Painting, Patch
from mazesmith.core.pictures.names import SUBJECTS
from mazesmith.core.pictures.plaque import Plaque
from mazesmith.core.pictures.tone import Tone
from mazesmith.readers.saved.fields import (
    BEYOND_INT32,
    DamageError,
    Table,
    read_reals,
    read_table,
    read_whole,
    read_wholes,
)

# In cell sizes. The tolerances allow for the rounding of numbers as they are saved.
_TOLERANCE = 1e-4
_CURVE_TOLERANCE = 0.01  # between a curve's ends and its wall's vertices
_SHORTEST_WALL = 1e-9
_FARTHEST_ARTWORK = 1e6  # from the origin; a point beyond this comes from damage

_MODEL_MARGIN = 1  # mm by which a wall or a centre may lie outside the model's box
# Square cell sizes. A model larger than the most cells could cover takes too long to refine.
_LARGEST_MODEL_AREA = 2 * limits.MODEL_CELLS

_REPEATED_ON_LEVELS = (
    "vertices",
    "walls",
    "sides",
    "curvature",
    "centres",
    "positions",
    "seams",
    "sealed",
)


def read_layout(table: Table, cells: int) -> Layout:
    """Rebuild a layout of so many cells from the document's `layout`."""
    if "model" in table:
        return _read_draped(table, cells)
    layout = _read_flat(table, cells)
    if "artwork" in table:
        layout = replace(layout, artwork=_read_artwork(read_table(table, "artwork")))
    if "tone" in table:
        layout = replace(layout, tone=_read_tone(table["tone"], layout))
    if "plaque" in table:
        layout = replace(layout, plaque=_read_plaque(read_table(table, "plaque")))
    if "levels" in table:
        layout = _read_levels(table, layout)
    return layout


def _read_flat(table: Table, cells: int) -> Layout:
    vertices = read_reals(table, "vertices", (None, 2))
    walls = read_wholes(table, "walls", (None, 2), 0, len(vertices))
    count = len(walls)
    top, bottom = read_reals(table, "rims", (2,)).tolist()
    is_straight = table.get("curvature") is None
    layout = Layout(
        vertices=vertices,
        walls=walls,
        sides=read_wholes(table, "sides", (count, 2), OUTSIDE, cells),
        curvature=np.zeros(count) if is_straight else read_reals(table, "curvature", (count,)),
        centres=read_reals(table, "centres", (cells, 2)),
        positions=read_wholes(table, "positions", (cells, 2), 0, BEYOND_INT32),
        seams=read_wholes(table, "seams", (None, 2), 0, count),
        period=float(read_reals(table, "period", ())),
        rims=(top, bottom),
        sealed=read_wholes(table, "sealed", (None,), 0, count),
        ringed=table.get("ringed") is True,
        whirled=table.get("whirled") is True,
        hub=None if table.get("hub") is None else read_whole(table, "hub", 0, cells),
    )
    _check_cells(layout)
    _check_rims(layout)
    _check_seams(layout)
    return layout


def _check_cells(layout: Layout) -> None:
    """Check that every wall is sound, and that the walls of every cell close round it."""
    first_cells, second_cells = layout.sides.T
    if (first_cells == OUTSIDE).any() or (first_cells == second_cells).any():
        raise DamageError("a wall has no cell on its first side, or one cell on both")
    chords = layout.chords(np.arange(len(layout.walls)))
    lengths = norms(chords)
    # A chord of 2 radii is a half circle's.
    if (lengths < _SHORTEST_WALL).any() or (lengths * np.abs(layout.curvature) >= 2).any():
        raise DamageError("a wall has no length, or is more curved than a half circle")
    # Going once round a closed outline adds up to no move at all.
    for moves in chords.T:
        forwards = _sum_by_cell(first_cells, moves, layout.cells)
        backwards = _sum_by_cell(second_cells, moves, layout.cells)
        if np.abs(forwards - backwards).max() > _TOLERANCE:
            raise DamageError("the walls of a cell don't close around it")
    if _sum_by_cell(layout.sides.ravel(), None, layout.cells).min() < 3:
        raise DamageError("a cell has fewer than three walls")


def _sum_by_cell(sides: Ints, values: Floats | None, cells: int) -> Any:
    """Add up the values on each cell's sides, or count the sides. The outside comes first."""
    return np.bincount(sides - OUTSIDE, values, cells + 1)


def _check_rims(layout: Layout) -> None:
    top, bottom = layout.bounds[:, 1]
    upper_rim, lower_rim = layout.rims
    if layout.period and not upper_rim - _TOLERANCE < top < bottom < lower_rim + _TOLERANCE:
        raise DamageError("the maze does not lie between its 'rims'")


def _check_seams(layout: Layout) -> None:
    """Check that each seam glues two outer walls that fit, and that none is glued twice."""
    seams = layout.seams
    are_distinct = len(np.unique(seams)) == seams.size
    are_outer = (layout.sides[seams, 1] == OUTSIDE).all()
    if layout.period < 0 or not (_do_seams_fit(layout) and are_distinct and are_outer):
        raise DamageError("'seams' are not pairs of outer walls that lie one 'period' apart")


def _do_seams_fit(layout: Layout) -> bool:
    """Tell whether glued walls lie one period apart, or on a closed surface are equally long."""
    firsts, seconds = layout.seams.T
    if len(layout.boundary):
        shifted = layout.vertices[layout.walls[firsts]] + (layout.period, 0)
        facing = layout.vertices[layout.walls[seconds, ::-1]]  # the two run opposite ways
        return np.allclose(shifted, facing, atol=_TOLERANCE)
    if layout.period:
        return False  # a band must have rims
    return np.allclose(norms(layout.chords(firsts)), norms(layout.chords(seconds)), atol=_TOLERANCE)


def _read_tone(rows: Any, layout: Layout) -> Tone:
    """Read a photograph's darkness, from rows with two hex digits for each pixel."""
    try:
        darkness = np.stack([np.frombuffer(bytes.fromhex(row), np.uint8) for row in rows])
    except (TypeError, ValueError):
        darkness = np.zeros((0, 0), np.uint8)
    if not darkness.size:
        raise DamageError("'tone' is not rows of hex digits, all of one length")
    return Tone(darkness, layout.bounds)


def _read_artwork(table: Table) -> Artwork:
    import shapely

    try:
        silhouette = _parse_area(table["silhouette"])
        story = table.get("story")
        rim = float(table.get("rim", Artwork.rim_share))
        if silhouette.is_empty or story not in (None, *SUBJECTS) or not 0 < rim < 1:
            raise ValueError("a value is out of range")
        patches = _parse_patches(table["patches"])
        prize = _parse_patches(table["prize"])
        painting = _read_painting(table["painting"]) if "painting" in table else None
        ground = parse_colour(table["ground"])
        return Artwork(silhouette, patches, ground, prize, story, rim, painting)
    except (AttributeError, KeyError, TypeError, ValueError, shapely.errors.ShapelyError):
        raise DamageError("its 'artwork' is not polygons in WKT, with their colours") from None


def _read_painting(table: Table) -> Painting:
    from mazesmith.core.pictures.bitmaps import open_bitmap

    try:
        png = base64.b64decode(table["png"], validate=True)
        bounds = np.array(table["bounds"], np.float64).reshape(2, 2)
        open_bitmap(png, "its painting")
        is_in_range = (np.abs(bounds) < _FARTHEST_ARTWORK).all() and (bounds[0] < bounds[1]).all()
        if not png.startswith(b"\x89PNG") or not is_in_range:
            raise ValueError("a value is out of range")
    except (InputError, KeyError, TypeError, ValueError):
        raise DamageError("its artwork's 'painting' is not a PNG with its bounds") from None
    return Painting(png, bounds, _parse_patches(table["details"]))


def _read_plaque(table: Table) -> Plaque:
    import shapely

    try:
        text, letters = table["text"], _parse_area(table["letters"])
        if not isinstance(text, str) or letters.is_empty:
            raise ValueError("it has no words")
    except (AttributeError, KeyError, TypeError, ValueError, shapely.errors.ShapelyError):
        raise DamageError("its 'plaque' is not a text, with its letters in WKT") from None
    return Plaque(text, letters)


def _parse_patches(pairs: Any) -> tuple[Patch, ...]:
    return tuple(Patch(parse_colour(colour), _parse_area(wkt)) for colour, wkt in pairs)


def _parse_area(wkt: str) -> Any:
    """Parse polygons in WKT, and mend any that rounding has made invalid."""
    import shapely

    with np.errstate(all="ignore"):
        area = shapely.from_wkt(wkt.strip())
    if not (np.abs(shapely.get_coordinates(area)) < _FARTHEST_ARTWORK).all():
        raise ValueError("a point is not finite, or is too far away")
    if area.is_valid and "Polygon" in area.geom_type:
        return area
    return shapely.make_valid(area, method="structure", keep_collapsed=False).buffer(0)


def _read_levels(table: Table, whole: Layout) -> Layout:
    """Rebuild a layout that was read as flat by stacking its first level, which all must repeat."""
    levels = read_wholes(table, "levels", (whole.cells,), 1, limits.LEVELS + 1)
    count = int(levels.max())
    layout = stacked(_first_level(whole, count), count)
    is_repeated = all(
        np.array_equal(getattr(layout, name), getattr(whole, name)) for name in _REPEATED_ON_LEVELS
    )
    if count < 2 or not is_repeated or not np.array_equal(layout.levels + 1, levels):
        raise DamageError("its 'levels' are not two or more copies of one layout, in order")
    stairs = read_wholes(table, "stairs", (None, 2), 0, whole.cells)
    upper, lower = stairs.T
    if (lower - upper != whole.cells // count).any() or len(np.unique(upper)) < len(stairs):
        raise DamageError("'stairs' must each join another cell to the one just under it")
    return replace(layout, stairs=stairs)


def _first_level(whole: Layout, levels: int) -> Layout:
    """Cut each array of a layout down to its first level's share."""
    shares = {}
    for name in _REPEATED_ON_LEVELS:
        array = getattr(whole, name)
        shares[name] = array[: len(array) // levels]
    cells = max(whole.cells // levels, 1)
    return replace(whole, **shares, hub=None if whole.hub is None else whole.hub % cells)


def _read_draped(table: Table, cells: int) -> Draped:
    model = read_table(table, "model")
    points = read_reals(model, "vertices", (None, 3))
    faces = read_wholes(model, "faces", (None, 3), 0, len(points)).astype(np.int64)
    vertices = read_reals(table, "vertices", (None, 3))
    walls = read_wholes(table, "walls", (None, 2), 0, len(vertices))
    layout = Draped(
        vertices=vertices,
        walls=walls,
        sides=read_wholes(table, "sides", (len(walls), 2), OUTSIDE, cells),
        curvature=np.zeros(len(walls)),
        centres=read_reals(table, "centres", (cells, 3)),
        positions=read_wholes(table, "positions", (cells, 2), 0, cells),
        sealed=read_wholes(table, "sealed", (None,), 0, len(walls)),
        drape=Drape(
            model=Mesh(points, faces),
            cell_size=float(read_reals(table, "cell_size", ())),
            curves=read_reals(table, "curves", (len(walls), CURVE_POINTS, 3)),
            facing=read_reals(table, "facing", (cells, 3)),
            in_view=read_wholes(table, "in_view", (None,), 0, cells),
            is_smooth=table.get("is_smooth") is True,
            stands=table.get("stands") is True,
        ),
    )
    _check_model(layout.drape)
    _check_draped_cells(layout)
    return layout


def _check_model(drape: Drape) -> None:
    """Check that the model is closed, the right way out, and of a size that suits its cells."""
    model = drape.model
    # In a closed mesh, each half-edge occurs once, and so does its reverse.
    tails, heads = half_edges(model.faces)
    forwards = np.sort(tails << 32 | heads)
    backwards = np.sort(heads << 32 | tails)
    is_closed = np.array_equal(forwards, backwards) and np.diff(forwards).all()
    if not len(model.faces) or not is_closed:
        raise DamageError("its 'model' is not closed")
    if model.volume <= 0 or model.area > _LARGEST_MODEL_AREA * drape.cell_size**2:
        raise DamageError("its 'model' is inside out, or far too large for its 'cell_size'")


def _check_draped_cells(layout: Draped) -> None:
    """Check that the cells have their walls, and lie within the model's box."""
    drape = layout.drape
    wall_counts = _sum_by_cell(layout.sides.ravel(), None, layout.cells)[1:]
    if wall_counts.min() < 3 or (layout.sides[:, 0] == OUTSIDE).any() or not len(drape.in_view):
        raise DamageError("a cell has fewer than three walls, or none is 'in_view'")
    points = np.vstack((drape.curves.reshape(-1, 3), layout.centres)) * drape.cell_size
    low = drape.model.vertices.min(axis=0) - _MODEL_MARGIN
    high = drape.model.vertices.max(axis=0) + _MODEL_MARGIN
    is_in_box = ((points > low) & (points < high)).all()
    curve_ends = drape.curves[:, [0, -1]]
    ends_agree = np.allclose(curve_ends, layout.vertices[layout.walls], atol=_CURVE_TOLERANCE)
    if not is_in_box or not ends_agree:
        raise DamageError("its 'curves' don't lie on its model, between the ends of their walls")
