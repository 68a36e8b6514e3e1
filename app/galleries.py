"""What the gallery needs of the rest of mazesmith: checking a recipe, and running one."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from mazesmith import previews
from mazesmith.core.errors import MazeError
from mazesmith.core.options import given
from mazesmith.formats import Subject
from mazesmith.gallery.model import CommandSpec, Item, Made, Runner
from mazesmith.recipes import MAKERS, command_line
from mazesmith.saving import formats_for, output_options, rendered, split_options
from mazesmith.workers import results

_THUMBNAIL = 440  # pixels
_LARGEST_SVG_THUMBNAIL = 150_000  # bytes


def runner(workers: int) -> Runner:
    from mazesmith import __version__

    commands = {
        name: CommandSpec(
            {item.name: item.metadata["kind"] for it in maker.groups for item in fields(it)},
            maker.formats,
        )
        for name, maker in MAKERS.items()
    }

    def make_all(items: Sequence[Item]) -> Iterator[Made]:
        return results(make_item, items, workers)

    return Runner(__version__, commands, _fitting_defaults, make_all)


def _fitting_defaults(
    command: str, formats: Sequence[str], defaults: Mapping[str, Any], own: Mapping[str, Any]
) -> dict[str, Any]:
    """Those of a file's defaults that mean something to this item."""
    maker = MAKERS[command]
    usable = {
        name: defaults[name] for name in given(defaults, *maker.groups) if name not in maker.hidden
    }
    looks = set(given(usable, *output_options(maker.solid))) - {"font", "paper"}
    kept = maker.honoured({**usable, **own}, formats)
    if "paper" not in kept:
        usable.pop("paper", None)
    if not {"text", "title", "inscription"} & {*usable, *own}:
        usable.pop("font", None)
    return {name: value for name, value in usable.items() if name in kept or name not in looks}


def make_item(item: Item) -> Made:
    """In the folder of the recipe file, as the command that is shown would be run."""
    try:
        with contextlib.chdir(item.folder):
            return _made(item)
    except MazeError as error:
        return Made(error=str(error))
    except MemoryError:
        return Made(error="There is not enough memory for it. Make it smaller.")


def _made(item: Item) -> Made:
    maker, names = MAKERS[item.command], [f"{item.slug}.{format}" for format in item.formats]
    recipe, looks = split_options(item.options, maker.solid)
    targets = formats_for(names, looks, maker.solid)
    subject = maker.subject(recipe, looks)
    files = {str(path): data for path, data in rendered(subject, targets).items()}
    views = _solid_views(subject) if maker.solid else _flat_views(subject)
    made_by = {**recipe, **subject.maze.recipe}
    facts = {
        "downloads": {name: len(data) for name, data in files.items()},
        "views": sorted(views),
        "shows_solution": subject.look.show.solution,
        "figures": list(previews.figures(subject).items()),
        "notes": previews.notes(subject),
        "command": command_line(item.command, item.options, names),
        "tags": {
            "Form": made_by.get("shape", "flat" if item.command == "make" else item.command),
            "Layout": made_by.get("layout"),
            "Algorithm": made_by.get("algorithm"),
            "Style": None if maker.solid else subject.look.style.style,
        },
    }
    return Made(files | {f"view/{name}": data for name, data in views.items()}, facts)


def _solid_views(subject: Subject) -> dict[str, bytes]:
    from mazesmith.export.solid.shading import shaded_png

    # A script, since a page that is opened from a file may fetch nothing.
    script = f"window.mazesmithMesh = {json.dumps(previews.viewer_mesh(subject.bodies))};\n"
    return {"mesh.js": script.encode(), "thumbnail.png": shaded_png(subject.bodies, _THUMBNAIL)}


def _flat_views(subject: Subject) -> dict[str, bytes]:
    puzzle = previews.with_solution(subject, False) or previews.picture(subject)
    answer = previews.with_solution(subject, True)
    views = {"puzzle.svg": puzzle} | ({"answer.svg": answer} if answer and answer != puzzle else {})
    if len(puzzle) > _LARGEST_SVG_THUMBNAIL:
        from mazesmith.export.drawing.png import png_bytes

        sheet = subject.sheets[""]
        views["thumbnail.png"] = png_bytes(
            sheet, 2 * _THUMBNAIL * 25.4 / max(sheet.width, sheet.height)
        )
    return views
