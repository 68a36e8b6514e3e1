"""What the gallery needs of the rest of mazesmith: checking a recipe, and running one."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from mazesmith import previews
from mazesmith.core.errors import MazeError
from mazesmith.core.options.groups import given
from mazesmith.core.options.kinds import parse_name
from mazesmith.export.drawing.look import Look
from mazesmith.export.drawing.options import MachineOptions
from mazesmith.gallery.model import CommandSpec, Item, Made, Runner
from mazesmith.plugins import plugins_digest
from mazesmith.quoting import command_line
from mazesmith.recipes import MAKERS, Maker
from mazesmith.saving import rendered
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts
from mazesmith.splitting import split_options
from mazesmith.subjects import Subject
from mazesmith.targets import formats_for, idle_steering, output_options
from mazesmith.workers import results

_THUMBNAIL = 440  # pixels
_LARGEST_SVG_THUMBNAIL = 150_000  # bytes
# Options that mean something only beside one of these others.
_GOES_WITH = {
    "font": ("text", "title", "inscription"),
    "invert": ("mask", "text", "maze"),
    "islands": ("mask", "text"),
    "border": ("outline", "mask", "text"),
    "wall_chars": ("maze",),
}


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

    return Runner(__version__ + plugins_digest(), commands, _fitting_defaults, make_all)


def _fitting_defaults(
    command: str, formats: Sequence[str], defaults: Mapping[str, Any], own: Mapping[str, Any]
) -> dict[str, Any]:
    """Those of a file's defaults that mean something to this item."""
    maker = MAKERS[command]
    usable = _unopposed(maker, defaults, own)
    looks = set(given(usable, *output_options(maker.solid))) - {"font", "paper"}
    kept = maker.honoured({**usable, **own}, formats)
    if "paper" not in kept:
        usable.pop("paper", None)
    usable = {name: value for name, value in usable.items() if name in kept or name not in looks}
    chosen = usable | dict(own)
    idle = {name for name, others in _GOES_WITH.items() if not any(map(chosen.get, others))}
    idle.update(idle_steering(chosen))
    usable = {name: value for name, value in usable.items() if name not in idle}
    return _drawable(usable, own, maker.solid)


def _drawable(defaults: Mapping[str, Any], own: Mapping[str, Any], solid: bool) -> dict[str, Any]:
    """Without those that the drawing would refuse beside the item's own, such as a lone `kerf`."""
    drawn = set(given({**defaults, **own}, *output_options(solid))) - {"font"}
    taken = {name: value for name, value in own.items() if name in drawn}
    waiting = [name for name in defaults if name in drawn and name not in own]
    waiting.sort(key=lambda name: name not in MachineOptions.names())
    for name in waiting * 2:  # one may wait for another, as `landscape` does for `paper`
        with contextlib.suppress(MazeError):
            Look.pick(taken | {name: defaults[name]})
            taken[name] = defaults[name]
    return {name: value for name, value in defaults.items() if name not in drawn or name in taken}


def _unopposed(maker: Maker, defaults: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Defaults give way to the command, to the item's own options, and to its layout."""
    refused = set(maker.hidden).union(*map(maker.displaced, given(own, *maker.groups)))
    layout = parse_name(own.get("layout", defaults.get("layout", "square")), LAYOUTS)
    if maker.wraps and layout not in wrapping_layouts():
        refused.add("layout")
    else:
        refused |= maker.displaced("layout", layout) - {"maze"}
    return {name: defaults[name] for name in given(defaults, *maker.groups) if name not in refused}


def make_item(item: Item) -> Made:
    """In the folder of the recipe file, as the command that is shown would be run."""
    try:
        with contextlib.chdir(item.folder):
            return _made(item)
    except MazeError as error:
        return Made(error=str(error))
    except MemoryError:
        return Made(error="There is not enough memory for it. Make it smaller.")
    except Exception as error:  # it must not cost the other items
        return Made(error=f"A fault in mazesmith: {error!r}. Please report the recipe.")


def _made(item: Item) -> Made:
    maker = MAKERS[item.command]
    names = maker.file_names(item.slug, item.formats, item.options)
    recipe, looks = split_options(item.options, maker.solid)
    targets = formats_for(names, looks, maker.solid)
    subject = maker.subject(recipe, looks, targets)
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
    # A script, since a page that is opened from a file may fetch nothing.
    script = f"window.mazesmithMesh = {json.dumps(previews.viewer_mesh(subject.bodies))};\n"
    return {"mesh.js": script.encode(), "thumbnail.png": subject.shaded(_THUMBNAIL)}


def _flat_views(subject: Subject) -> dict[str, bytes]:
    puzzle = previews.with_solution(subject, False) or previews.picture(subject)
    answer = previews.with_solution(subject, True)
    views = {"puzzle.svg": puzzle} | ({"answer.svg": answer} if answer and answer != puzzle else {})
    if len(puzzle) > _LARGEST_SVG_THUMBNAIL:
        from mazesmith.export.drawing.formats.png import png_bytes

        sheet = subject.sheets[""]
        views["thumbnail.png"] = png_bytes(
            sheet, 2 * _THUMBNAIL * 25.4 / max(sheet.width, sheet.height)
        )
    return views
