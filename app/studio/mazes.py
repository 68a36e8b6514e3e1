"""A maze or a solid in the studio: its preview, and the files of each format."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from mazesmith.core.errors import MazeError, OptionError
from mazesmith.core.options import Values
from mazesmith.core.options.common import WAY_IS_SHOWN
from mazesmith.core.pictures.opening import is_picture, picture_in
from mazesmith.core.pictures.source import Source, projected
from mazesmith.export.drawing.model import ACCENT
from mazesmith.export.drawing.on_picture import overlay_drawing
from mazesmith.export.drawing.page.options import MARGIN
from mazesmith.output import playing, previews
from mazesmith.output.files import file_names, plan_files, rendered, writers
from mazesmith.output.formats import FORMATS, Format, format_named, format_names, unhonoured
from mazesmith.output.product import Product
from mazesmith.pipeline import produce, targets_for
from mazesmith.recipes.makers import FLAT, Maker, maker
from mazesmith.recipes.quoting import as_typed, command_line, gallery_item
from mazesmith.recipes.recipe import Recipe

_NO_WAY = "No way leads from the start to the goal."


@dataclass(frozen=True)
class MazeOrder:
    """What the studio's form asks for. Each format takes from it the options that change it."""

    command: str
    typed: Values
    with_advice: bool = True  # in a refusal. Finding it takes time.

    @property
    def _maker(self) -> Maker:
        return maker(self.command)

    @cached_property
    def _recipe(self) -> Recipe:
        return self._maker.recipe(self.typed)

    @cached_property
    def _product(self) -> Product:
        return produce(self._recipe, with_advice=self.with_advice)

    def falls_short(self, largest: float) -> bool:
        """Make it, and tell whether it brings a note, or is a solid longer than this."""
        product = self._product
        if not product.solid:
            product.draw()
        shortfalls, _ = previews.notes(product)
        return bool(shortfalls or (product.solid and product.solid.mesh.size.max() > largest))

    def files(self, format: str) -> dict[Path, bytes]:
        """Make the files to download in this format."""
        formats = self._with_the_key(format)
        recipe = self._maker.recipe(self._narrowed(formats))
        targets = targets_for(recipe, self._names(formats))
        return rendered(produce(recipe), targets)

    def preview(self) -> dict[str, Any]:
        """Make the maze, and return all that the page shows of it."""
        product = self._product
        shown = previews.preview(product)
        if product.look.show.overlay and product.maze.source:
            shown["photograph"] = _photograph(product)
        notes, remarks = previews.notes(product)
        if product.search.moves is None:
            notes.insert(0, _NO_WAY)
        return shown | {
            "figures": list(previews.figures(product).items()),
            "notes": notes,
            "remarks": remarks,
            "downloads": dict(self._downloads(product)),
            "used": {name: as_typed(name, value) for name, value in _used(product).items()},
        }

    def _format(self, name: str) -> Format:
        return format_named(name, self._recipe.output, self.command != FLAT)

    def _with_the_key(self, format: str) -> list[str]:
        """Add PDF to a format that can't hold the answer key."""
        if "key" in unhonoured(self._recipe.output, [self._format(format)]):
            return [format, "pdf"]
        return [format]

    def _names(self, formats: list[str]) -> list[str]:
        stem = "maze" if self.command == FLAT else self.command
        return file_names(stem, formats, self._maker.options.files(self.typed))

    def _narrowed(self, formats: list[str]) -> dict[str, Any]:
        """Drop the options that don't change these formats, and keep the maze as it is."""
        recipe, options = self._recipe, self._maker.options
        before = recipe.maze.as_json()
        unused = set(unhonoured(recipe.output, list(map(self._format, formats))))
        unused -= set(before)  # a font may serve both the page and the maze
        if recipe.form:
            unused -= recipe.form.given
        typed = {name: value for name, value in self.typed.items() if name not in unused}
        may_be_resized = any(options.options[name].bears_on == "paths" for name in unused)
        if may_be_resized and not recipe.form and not recipe.maze.source.maze:  # as by its paper
            chosen = self._product.maze.recipe
            typed |= {name: value for name, value in chosen.items() if value != before.get(name)}
        breaches = options.breaches(options.parse(typed))
        idle = {breach.option for breach in breaches if breach.rule is WAY_IS_SHOWN}
        return {name: value for name, value in typed.items() if name not in idle}

    def _downloads(self, product: Product) -> Iterator[tuple[str, dict[str, Any]]]:
        """Say what Download would give, for each format that can be made."""
        sheet = None if product.solid else product.sheets[""]
        page = (sheet.width, sheet.height) if sheet else (0, 0)
        for format in format_names(bool(product.solid)):
            formats = self._with_the_key(format)
            options, names = self._narrowed(formats), self._names(formats)
            output = self._maker.recipe(options).output
            try:
                targets = plan_files(names, output, bool(product.solid), page)
            except OptionError:
                continue
            if not FORMATS[format].holds(product.maze):
                continue
            if format == "html" and playing.why_unplayable(product):
                continue
            # A DXF has the sheets of an SVG, which are drawn already.
            alike = {path: FORMATS["svg"] for path in targets if path.suffix == ".dxf"}
            paths = dict(writers(product, {**targets, **alike}))
            takes_way = any(target.honours("solution", output) for target in targets.values())
            yield (
                format,
                {
                    "files": list(map(str, paths)),
                    "command": command_line(self.command, options, names),
                    "recipe": gallery_item(self.command, options, formats),
                    "idle": [] if takes_way and not output.look.show.overlay else ["solution"],
                },
            )


def _used(product: Product) -> dict[str, Any]:
    """Say what the options came to, for the fields that are left empty."""
    maze, look, solid = product.maze, product.look.suited_to(product.maze), product.solid
    used = {
        "language": "en",
        "solver": product.output.solver.name_for(product.maze),
        **look.style.as_json(),
    }
    used |= {"caption": look.sheet.caption, "margin": MARGIN if look.sheet.paper else None}
    if solid:
        used |= {"wall_width": solid.wall_width, **solid.settled, **solid.dimensions}
        used |= {"width": float(solid.parts[0].mesh.size[0])}
    elif anchors := (sheet := product.sheets[""]).anchors:
        used["cell_size"] = anchors[1][0] - anchors[0][0]
        walls = [layer for layer in sheet.layers if layer.name == "walls"]
        if walls and not look.tool.machine:
            used["wall_width"] = walls[0].width
    used |= {**maze.recipe, "levels": maze.layout.level_count}
    return {
        name: f"{round(value, 2):g}" if isinstance(value, float) else value
        for name, value in used.items()
        if value is not None
    }


def _photograph(product: Product) -> dict[str, Any]:
    """Return the size of the photograph and the places of its ends, in pixels."""
    source, way, _ = product.overlay
    maze = product.maze
    cells = maze.layout.centres[[maze.start, maze.goals[0]]]
    ends = way[[0, -1]] if len(way) else projected(source.matrix, cells)
    return {"size": source.picture.size, "ends": np.round(ends).tolist()}


def bare_photograph(name: object) -> dict[str, Any]:
    """Show the picture in this file as it is, if it holds one."""
    if not isinstance(name, str) or not is_picture(data := Path(name).read_bytes()):
        return {}
    try:
        picture, _ = picture_in(data, name, None, None)
    except MazeError:
        return {}
    sheet = overlay_drawing(Source(picture, np.eye(3), 1), np.zeros((0, 2)), ACCENT)
    view = previews.View("puzzle", "Photograph", previews.svg_pages([sheet]))
    return {"views": [view._asdict()], "opens": view.name, "photograph": {"size": picture.size}}
