"""What a web page shows of a maze or a solid: its views, its board to play on, and its figures."""

import base64
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.layout import NO_WALL
from mazesmith.core.messages import Remark
from mazesmith.core.pictures.artwork import lightness
from mazesmith.export.drawing.model import PAPER, Drawing
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.model import Solid, usual_view
from mazesmith.output.product import Product, is_key
from mazesmith.solvers.figures import measure

PLAYED_CELLS = 10_000  # the most that can be played on, since the page is sent every cell

_THINNEST_ON_SCREEN = 1 / 300  # of the sheet's longer side: a machine's hairlines would not show
_LIGHT_WALLS = 0.6  # the lightness, from 0 to 1, above which walls would be lost on white
_SLATE = "#454b57"  # the colour behind such walls, if they have no background
_POSITION_STEPS = 65534  # across a solid's longest side: as many as 16 bits hold, centred on 0
_TIMES = " \N{MULTIPLICATION SIGN} "
# The dimensions of a solid that are shown beside its size, with their labels.
_DIMENSIONS = {
    "inner_diameter": "Inner diameter",
    "inner_height": "Inner height",
    "band_width": "Band width",
    "thickness": "Thickness",
    "face_size": "Face",
    "passage_width": "Passage width",
    "inscription_height": "Inscription height",
}


class View(NamedTuple):
    """One way to look at a product: pages as SVG, or a mesh to turn."""

    name: str
    label: str
    pages: Sequence[str] = ()
    mesh: Mapping[str, Any] | None = None


def preview(product: Product) -> dict[str, Any]:
    """Return all that `stage.js` shows: the views, the one that opens first, and any board."""
    views = list(_solid_views(product) if product.solid else _flat_views(product))
    shown = {"views": [view._asdict() for view in views], "opens": _opening_view(product, views)}
    if product.solid or product.look.show.overlay:
        return shown
    if reason := why_unplayable(product):
        return shown | {"unplayable": reason}
    return shown | {"board": board(product)}


def svg_pages(sheets: Iterable[Drawing]) -> list[str]:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    return [svg_bytes(sheet).decode() for sheet in sheets]


def on_screen(sheet: Drawing, product: Product) -> Drawing:
    """Make visible what only a machine, or the right paper, would show."""
    if product.look.tool.machine:
        thinnest = _THINNEST_ON_SCREEN * max(sheet.width, sheet.height)
        layers = tuple(
            replace(layer, width=max(layer.width, thinnest)) if layer.width else layer
            for layer in sheet.layers
        )
        return replace(sheet, layers=layers, background=PAPER)
    if sheet.background:
        return sheet
    has_light_walls = lightness(product.look.style.wall_colour) > _LIGHT_WALLS
    return replace(sheet, background=_SLATE if has_light_walls else PAPER)


def figures(product: Product) -> dict[str, str]:
    """Measure a product, and return each figure in words, by its label."""
    stats = measure(product.maze)
    rows = dict(_dimensions(product.solid)) if product.solid else {}
    rows["Cells"] = f"{stats.cells:,}"
    rows["Dead ends"] = f"{stats.dead_ends:,} ({stats.dead_ends / stats.cells:.0%})"
    if stats.loops:
        rows["Loops"] = f"{stats.loops:,}"
    if stats.solution_moves is not None:
        rows["Solution"] = f"{stats.solution_moves:,} moves"
    if stats.decisions is not None:
        rows["Decisions"] = f"{stats.decisions:,}"
    if stats.wrong_moves is not None:
        rows["Traps"] = f"{stats.traps:,}"
        rows["Wrong moves"] = f"{stats.wrong_moves:,}"
    return rows


def notes(product: Product) -> tuple[list[str], list[str]]:
    """Return a product's shortfalls, and the remarks that only inform, such as what was proven."""
    how_it_was_read = product.maze.notes if product.maze.source else ()
    remarks = [
        note for note in product.notes if isinstance(note, Remark) or note in how_it_was_read
    ]
    shortfalls = [note for note in product.notes if note not in remarks]
    return shortfalls, [*remarks, *(product.solid.proofs if product.solid else ())]


def _opening_view(product: Product, views: list[View]) -> str:
    names = [view.name for view in views]
    if product.solid and "back" in names:
        return "back"
    if not product.solid and product.look.show.solution and "answer" in names:
        return "answer"
    return names[0]


def _maze_pages(product: Product) -> list[str]:
    sheets = (sheet for ending, sheet in product.sheets.items() if not is_key(ending))
    return svg_pages(on_screen(sheet, product) for sheet in sheets)


def _key_pages(product: Product) -> list[str]:
    sheets = (sheet for ending, sheet in product.sheets.items() if is_key(ending))
    return svg_pages(on_screen(sheet, product) for sheet in sheets)


def _flat_views(product: Product) -> Iterator[View]:
    """Yield the puzzle, its solution if that can be drawn, and any answer key."""
    show = product.look.show
    unsolved = product.with_output(solution=False) if show.solution else product
    puzzle = _maze_pages(unsolved)
    yield View("puzzle", "Photograph" if show.overlay else "Puzzle", puzzle)
    if product.search.moves is not None and not show.overlay:
        solved = product if show.solution else product.with_output(solution=True, key=False)
        answer = _maze_pages(solved)
        if product.look.tool.machine and answer[0] == puzzle[0]:
            answer[0] = _walls_with_the_way(solved)
        if answer != puzzle:
            yield View("answer", "Solution", answer)
    if show.key:
        yield View("key", "Answer key", _key_pages(product))


def _walls_with_the_way(product: Product) -> str:
    """Draw the way on the first sheet too. A laser scores it on another, the base."""
    first, *others = product.sheets.values()
    for sheet in others:
        way = tuple(layer for layer in sheet.layers if layer.name == "solution")
        if way and sheet.anchors:
            x, y = np.subtract(first.anchors[0], sheet.anchors[0])
            first = replace(first.holding(Drawing(0, 0, None, way), (x, y)), anchors=first.anchors)
            break
    return svg_pages([on_screen(first, product)])[0]


def _solid_views(product: Product) -> Iterator[View]:
    """Yield the solid as it is posed, each other arrangement of its parts, and its solution."""
    solid = product.solid
    assert solid
    if "shut" in solid.arrangements:
        label = "Apart"
    elif solid.arrangements:
        label = "Front"
    else:
        label = "Solid"
    poses = [np.eye(4) if part.pose is None else part.pose for part in solid.parts]
    yield View("solid", label, mesh=_viewer_mesh(product, poses, solid.view))
    for name, poses_of_parts in solid.arrangements.items():
        facing = solid.view if name == "back" else None
        yield View(name, name.capitalize(), mesh=_viewer_mesh(product, poses_of_parts, facing))
    if product.search.moves is not None:
        pages = _maze_pages(product.with_output(solution=True, key=False, animate=None))
        if solid.guides or product.look.show.key:
            pages += _key_pages(product.with_output(solution=False, key=True, animate=None))
        yield View("answer", "Solution", pages)


def _viewer_mesh(
    product: Product, poses: Sequence[Floats], facing: tuple[float, float] | None
) -> dict[str, Any]:
    """Pack a solid's bodies for the viewer, each part moved by its 4x4 matrix in `poses`.

    Positions are 16 bits each, within the cube that holds the solid. `facing` is in degrees.
    """
    assert product.solid
    pose_of = {part.name: pose for part, pose in zip(product.solid.parts, poses, strict=True)}
    meshes = [body.mesh.moved(pose_of[body.part]) for body in product.bodies]
    points = np.vstack([mesh.vertices for mesh in meshes]).astype(np.float64)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    size = np.ptp(points, axis=0)

    bodies = []
    for body, mesh in zip(product.bodies, meshes, strict=True):
        positions = np.rint((mesh.vertices - middle) / size.max() * _POSITION_STEPS)
        bodies.append(
            {
                "colour": body.paint,
                "positions": _as_base64(positions, "<i2"),
                "faces": _as_base64(mesh.faces, "<u4"),
            }
        )
    return {
        "size": np.round(size, 3).tolist(),
        "radius": round(float(np.linalg.norm(points - middle, axis=1).max()), 3),
        "facing": np.radians(facing or usual_view(size)).round(3).tolist(),
        "bodies": bodies,
    }


def _as_base64(array: Floats | Ints, dtype: str) -> str:
    return base64.b64encode(array.astype(dtype).tobytes()).decode()


def why_unplayable(product: Product, most_cells: int = PLAYED_CELLS) -> str | None:
    if product.maze.cells > most_cells:
        return f"Too large to play: the limit is {most_cells:,} cells."
    if not product.maze.layout.is_flat:
        return "A maze on a model can't be played on a page."
    sheet = product.sheets[""]
    if sheet.steps:
        return "An animation can't be played."
    if len(sheet.anchors) < 2 * product.maze.layout.level_count:
        return "Only a maze that is on one page can be played."
    return None


def board(product: Product) -> dict[str, Any]:
    """Return the cells and passages to play on, in the coordinates of the main sheet."""
    maze = product.maze
    layout = maze.layout
    sheet = product.sheets[""]
    # Each level has two anchors: where the layout's points (0, 0) and (1, 1) lie on the sheet.
    anchors = np.reshape(sheet.anchors, (-1, 2, 2))
    origins = anchors[:, 0]
    scales = anchors[:, 1] - origins

    def on_sheet(points: Floats, levels: Ints) -> Any:
        return np.round(origins[levels] + points * scales[levels], 2).tolist()

    return {
        "page": [sheet.width, sheet.height],
        "cell": float(scales.min()),
        "centres": on_sheet(layout.centres, layout.levels),
        "passages": maze.passages.tolist(),
        "gates": on_sheet(maze.gates(), layout.levels[maze.passages]),
        "stairs": np.flatnonzero(maze.passage_walls[:, 0] == NO_WALL).tolist(),
        "start": maze.start,
        "goals": maze.goals,
        "via": maze.via,
    }


def _dimensions(solid: Solid) -> Iterator[tuple[str, str]]:
    """Yield the label and the words of each figure that only a solid has."""
    yield _overall_size(solid)
    for name, label in _DIMENSIONS.items():
        if name in solid.dimensions:
            yield label, f"{solid.dimensions[name]:.1f} mm"
    if len(solid.parts) > 1:
        yield "Parts", str(len(solid.parts))
    yield "Volume", f"{solid.mesh.volume / 1000:,.2f} cm³"
    for material, grams in solid.weights.items():
        yield f"In {MATERIALS[material].name}", f"{grams:.1f} g"


def _overall_size(solid: Solid) -> tuple[str, str]:
    dimensions = solid.dimensions
    if "shut_height" in dimensions:
        width = dimensions["diameter"]
        height = dimensions["shut_height"]
    elif "stack_height" in dimensions:
        width = dimensions["stack_width"]
        height = dimensions["stack_height"]
    else:
        mesh = solid.mesh if solid.maze.layout.period else solid.parts[0].mesh
        return "Size", _TIMES.join(f"{mm:.1f}" for mm in mesh.size) + " mm"
    return "Size when shut", f"{width:.1f} mm across, {height:.1f} mm tall"
