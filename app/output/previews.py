"""What a web page shows of a maze or a solid: its views, its board to play on, and its figures."""

import base64
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import NO_WALL
from mazesmith.core.pictures.artwork import lightness
from mazesmith.export.drawing.model import PAPER, Drawing
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.model import Solid, usual_view
from mazesmith.output.product import Product
from mazesmith.solvers.figures import measure

PLAYED_CELLS = 10_000

_THINNEST = 1 / 300  # of the page: a machine's hairlines would not show
_SLATE = "#454b57"  # behind light walls that have no background
_TIMES = " \N{MULTIPLICATION SIGN} "
_DIMENSIONS = {
    "inner_diameter": "Inner diameter",
    "inner_height": "Inner height",
    "band_width": "Band width",
    "passage_width": "Passage width",
    "inscription_height": "Inscription height",
}


class View(NamedTuple):
    """One way to look at it: pages as SVG, or a mesh to turn."""

    name: str
    label: str
    pages: Sequence[str] = ()
    mesh: Mapping[str, Any] | None = None


def preview(product: Product) -> dict[str, Any]:
    """All that `stage.js` shows. `opens` names the view to begin with."""
    views = list(_solid_views(product) if product.solid else _flat_views(product))
    wanted = "back" if product.solid else "answer" if product.look.show.solution else ""
    opens = wanted if any(it.name == wanted for it in views) else views[0].name
    shown = {"views": [it._asdict() for it in views], "opens": opens}
    return shown if product.solid or product.look.show.overlay else shown | _play(product)


def svg_pages(sheets: Iterable[Drawing]) -> list[str]:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    return [svg_bytes(it).decode() for it in sheets]


def on_screen(sheet: Drawing, product: Product) -> Drawing:
    """Make visible what only a machine, or the right paper, would show."""
    if product.look.tool.machine:
        least = _THINNEST * max(sheet.width, sheet.height)
        layers = tuple(replace(it, width=it.width and max(it.width, least)) for it in sheet.layers)
        return replace(sheet, layers=layers, background=PAPER)
    is_light = lightness(product.look.style.wall_colour) > 0.6
    return replace(sheet, background=sheet.background or (_SLATE if is_light else PAPER))


def _pages(product: Product, of_the_key: bool = False) -> list[str]:
    own = (it for name, it in product.sheets.items() if name.startswith("key") == of_the_key)
    return svg_pages(on_screen(it, product) for it in own)


def _flat_views(product: Product) -> Iterator[View]:
    show = product.look.show
    bare = product.with_output(solution=False) if show.solution else product
    yield View("puzzle", "Photograph" if show.overlay else "Puzzle", puzzle := _pages(bare))
    if product.search.moves is not None and not show.overlay:
        solved = product if show.solution else product.with_output(solution=True, key=False)
        if (answer := _pages(solved)) != puzzle:
            yield View("answer", "Solution", answer)
    if show.key:
        yield View("key", "Answer key", _pages(product, of_the_key=True))


def _solid_views(product: Product) -> Iterator[View]:
    solid = product.solid
    assert solid
    poses = [np.eye(4) if it.pose is None else it.pose for it in solid.parts]
    label = "Apart" if "shut" in solid.arrangements else "Front" if solid.arrangements else "Solid"
    yield View("solid", label, mesh=_viewer_mesh(product, poses, solid.view))
    for name, moves in solid.arrangements.items():
        facing = solid.view if name == "back" else None
        yield View(name, name.capitalize(), mesh=_viewer_mesh(product, moves, facing))
    if product.search.moves is not None:
        pages = _pages(product.with_output(solution=True, key=False, animate=None))
        if solid.guides or product.look.show.key:
            pages += _pages(product.with_output(solution=False, key=True, animate=None), True)
        yield View("answer", "Solution", pages)


def _viewer_mesh(
    product: Product, moves: Sequence[Floats], facing: tuple[float, float] | None
) -> dict[str, Any]:
    """For the viewer: positions as 16 bits within the cube that holds the solid, in base64."""
    assert product.solid
    by_part = dict(zip((it.name for it in product.solid.parts), moves, strict=True))
    meshes = [body.mesh.moved(by_part[body.part]) for body in product.bodies]
    points = np.vstack([it.vertices for it in meshes]).astype(np.float64)
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)

    def packed(array: Any, dtype: str) -> str:
        return base64.b64encode(array.astype(dtype).tobytes()).decode()

    return {
        "size": np.round(size, 3).tolist(),
        "radius": round(float(np.linalg.norm(points - middle, axis=1).max()), 3),
        "facing": np.radians(facing or usual_view(size)).round(3).tolist(),
        "bodies": [
            {
                "colour": body.paint,
                "positions": packed(np.rint((mesh.vertices - middle) / size.max() * 65534), "<i2"),
                "faces": packed(mesh.faces, "<u4"),
            }
            for body, mesh in zip(product.bodies, meshes, strict=True)
        ],
    }


def _play(product: Product) -> dict[str, Any]:
    """Cells and passages in the picture's own coordinates, or why it can't be played."""
    maze, layout, sheet = product.maze, product.maze.layout, product.sheets[""]
    if maze.cells > PLAYED_CELLS:
        return {"unplayable": f"Too large to play: the limit is {PLAYED_CELLS:,} cells."}
    if sheet.steps:
        return {"unplayable": "An animation can't be played."}
    if len(sheet.anchors) < 2 * layout.level_count:
        return {"unplayable": "Only a maze that is on one page can be played."}
    origin, unit = np.reshape(sheet.anchors, (-1, 2, 2)).swapaxes(0, 1)

    def on_page(points: Any, levels: Any) -> Any:
        return np.round(origin[levels] + points * (unit - origin)[levels], 2).tolist()

    board = {
        "page": [sheet.width, sheet.height],
        "cell": float(np.min(unit - origin)),
        "centres": on_page(layout.centres, layout.levels),
        "passages": maze.passages.tolist(),
        "gates": on_page(maze.gates(), layout.levels[maze.passages]),
        "stairs": np.flatnonzero(maze.passage_walls[:, 0] == NO_WALL).tolist(),
        "start": maze.start,
        "goals": maze.goals,
    }
    return {"board": board}


def figures(product: Product) -> dict[str, str]:
    """Measure it, and label each figure as a page shows it."""
    found = measure(product.maze)
    counts = {
        "Cells": found.cells,
        "Dead ends": found.dead_ends,
        "Loops": found.loops or None,
        "Solution": found.solution_moves,
        "Decisions": found.decisions,
        "Effort": found.effort,
    }
    rows = {name: f"{count:,}" for name, count in counts.items() if count is not None}
    rows |= {name: f"{rows[name]} moves" for name in ("Solution", "Effort") if name in rows}
    rows["Dead ends"] += f" ({found.dead_ends / found.cells:.0%})"
    return (dict(_dimensions(product.solid)) if product.solid else {}) | rows


def _dimensions(solid: Solid) -> Iterator[tuple[str, str]]:
    known = solid.dimensions
    if "shut_height" in known:
        yield (
            "Size when shut",
            f"{known['diameter']:.1f} mm across, {known['shut_height']:.1f} mm tall",
        )
    elif "stack_height" in known:
        across, tall = known["stack_width"], known["stack_height"]
        yield "Size when shut", f"{across:.1f} mm across, {tall:.1f} mm tall"
    else:
        whole = solid.mesh if solid.maze.layout.period else solid.parts[0].mesh
        yield "Size", _TIMES.join(f"{mm:.1f}" for mm in whole.size) + " mm"
    yield from ((label, f"{known[it]:.1f} mm") for it, label in _DIMENSIONS.items() if it in known)
    if len(solid.parts) > 1:
        yield "Parts", str(len(solid.parts))
    yield "Volume", f"{solid.mesh.volume / 1000:,.2f} cm³"
    for name, grams in solid.weights.items():
        yield f"In {MATERIALS[name].name}", f"{grams:.1f} g"


def notes(product: Product) -> list[str]:
    return [*product.notes, *(product.solid.proofs if product.solid else ())]
