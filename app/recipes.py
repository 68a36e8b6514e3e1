"""Recipes: a command that makes a maze, with its options, from flags, a gallery or a form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazesmith.core.options.groups import Options, files_named
from mazesmith.export.drawing.look import Look
from mazesmith.fitting import check_page
from mazesmith.formats import FORMATS
from mazesmith.making import MAZE_OPTIONS, RECIPE_OPTIONS, make
from mazesmith.shapes.options import ShapeOptions
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts
from mazesmith.shapes.tilings.tiling import RoundTiling
from mazesmith.subjects import Subject
from mazesmith.targets import format_of, honours, output_options

_SIZING = {"grid", "wrap", "rings", "sectors", "sides"}
_CARVING = {name for it in RECIPE_OPTIONS for name in it.names()} - {"start", "goal", "invert"}
# Groups of which the library takes only one.
_RIVALS = (
    {"outline", "text", "mask"},
    {"grid", "rings"},
    {"cell_size", "width"},
    {"key", "solution"},
    {"key", "animate"},
    {"border", "wrap"},
    {"border", "weave"},
    *({"maze", name} for name in _CARVING),
)
_WRAPPED_RIVALS = (*_RIVALS, {"cell_size", "grid"}, {"cell_size", "maze"})


@dataclass(frozen=True)
class Maker:
    """A solid's code is imported only when it is wanted, which keeps `make` quick to start."""

    name: str
    hidden: tuple[str, ...] = ()  # options that it would only refuse

    @property
    def solid(self) -> bool:
        return self.name != "make"

    @property
    def wraps(self) -> bool:
        return "rings" in self.hidden

    @property
    def groups(self) -> tuple[type[Options], ...]:
        if not self.solid:
            return (*MAZE_OPTIONS, *output_options(solid=False))
        from mazesmith.solids import FORMS

        return (FORMS[self.name][0], *MAZE_OPTIONS, *output_options(solid=True))

    @property
    def formats(self) -> list[str]:
        """The usual one first."""
        names = [name for name, it in FORMATS.items() if self.solid or not it.needs_solid]
        return sorted(names, key=lambda name: not FORMATS[name].needs_solid)

    def subject(
        self, recipe: Mapping[str, Any], looks: Mapping[str, Any], files: Iterable[Path] = ()
    ) -> Subject:
        if not self.solid:
            check_page(recipe, Look.pick(looks), [file.suffix.lower() for file in files])
            return Subject(make(**recipe), None, looks)
        from mazesmith.solids import FORMS

        solid = FORMS[self.name][1](**recipe)
        return Subject(solid.maze, solid, looks)

    def displaced(self, name: str, value: str | None = None) -> set[str]:
        """The options that would be refused beside this one. Only a layout's value matters."""
        groups = _WRAPPED_RIVALS if self.wraps else _RIVALS
        rivals = {other for group in groups if name in group for other in group} - {name}
        if name != "layout" or value not in LAYOUTS:
            return rivals
        if isinstance(tiling := LAYOUTS[value], RoundTiling):
            return rivals | {"border"} | (_SIZING - {"rings", *tiling.takes})
        return rivals | (_SIZING - ({"grid", "wrap"} if value in wrapping_layouts() else {"grid"}))

    def file_names(
        self, stem: str, formats: Sequence[str], options: Mapping[str, Any]
    ) -> list[str]:
        """None is the name of an input, as heart.png would be for a maze shaped by heart.png."""
        inputs = {file.name.casefold() for file in files_named(options, *self.groups)}
        while inputs.intersection(names := [f"{stem}.{format}" for format in formats]):
            stem += "-maze"
        return names

    def honoured(self, looks: Mapping[str, Any], formats: Iterable[str]) -> dict[str, Any]:
        """Those of the looks that change a file of one of these formats."""
        kinds = [format_of(Path(f"maze.{name}"), looks, self.solid) for name in formats]
        return {
            name: value
            for name, value in looks.items()
            if any(honours(format, name, looks) for format in kinds)
        }


_FLAT = ("wrap", "weave", "diagonal")
_WRAPPED = (*_FLAT, "rings", "sectors", "sides", "wall_chars", "border")
_WHOLE = (*_WRAPPED, *(name for name in ShapeOptions.names() if name != "font"))

MAKERS = {
    maker.name: maker
    for maker in (
        Maker("make"),
        Maker("ring", _WRAPPED),
        Maker("cylinder", _WRAPPED),
        Maker("plate", _FLAT),
        Maker("box", _WHOLE),
        Maker("surface", (*_WHOLE, "maze")),
    )
}
