"""What the gallery needs of the rest of mazesmith: checking a recipe, and running one."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

from mazesmith.core import release
from mazesmith.core.errors import MazeError
from mazesmith.core.options import Values
from mazesmith.gallery.model import CommandSpec, Item, Made, Runner
from mazesmith.output import previews
from mazesmith.output.files import file_names, rendered
from mazesmith.output.formats import format_named, format_names, unhonoured
from mazesmith.output.product import Product
from mazesmith.pipeline import planned, produce
from mazesmith.plugins import plugins_digest
from mazesmith.recipes.makers import FLAT, maker, maker_names
from mazesmith.recipes.quoting import command_line
from mazesmith.workers import results

_THUMBNAIL = 440  # pixels
_LARGEST_SVG_THUMBNAIL = 150_000  # bytes


def runner(workers: int) -> Runner:
    commands = {
        name: CommandSpec(
            {it.name: it.kind for it in maker(name).options.options.values()},
            format_names(solid=name != FLAT),
        )
        for name in maker_names()
    }

    def make_all(items: Sequence[Item]) -> Iterator[Made]:
        return results(make_item, items, workers)

    return Runner(release.VERSION + plugins_digest(), commands, _fitting_defaults, make_all)


def _fitting_defaults(
    command: str, formats: Sequence[str], defaults: Values, own: Values
) -> dict[str, Any]:
    """Keep those of a file's defaults that mean something to this item."""
    chosen, options = maker(command), maker(command).options
    given = options.parse(own)
    offered = options.parse(
        {name: defaults[name] for name in defaults.keys() & options.options.keys() - own.keys()}
    )
    output = chosen.output(offered | given)
    for name in unhonoured(output, [format_named(it, output, command != FLAT) for it in formats]):
        if not options.options[name].serves:  # the rules drop those along with what they serve
            offered.pop(name, None)
    return {name: defaults[name] for name in options.inherited(offered, given)}


def make_item(item: Item) -> Made:
    """Make it in the recipe file's folder, where the command that is shown would be run."""
    try:
        with contextlib.chdir(item.folder):
            return _made(item)
    except MazeError as error:
        return Made(error=error.message)
    except MemoryError:
        return Made(error="There is not enough memory for it. Make it smaller.")
    except Exception as error:  # it must not cost the other items
        return Made(error=f"A fault in mazesmith: {error!r}. Please report the recipe.")


def _made(item: Item) -> Made:
    recipe = maker(item.command).recipe(item.options)
    names = file_names(item.slug, item.formats, maker(item.command).options.files(item.options))
    targets, product = planned(recipe, names), produce(recipe)
    files = {str(path): data for path, data in rendered(product, targets).items()}
    views = _solid_views(product) if product.solid else _flat_views(product)
    made_by = {**product.maze.recipe, **(recipe.form.values() if recipe.form else {})}
    facts = {
        "downloads": {name: len(data) for name, data in files.items()},
        "views": sorted(views),
        "shows_solution": product.look.show.solution,
        "figures": list(previews.figures(product).items()),
        "notes": previews.notes(product),
        "command": command_line(item.command, item.options, names),
        "tags": {
            "Form": made_by.get("shape", "flat" if item.command == FLAT else item.command),
            "Layout": made_by.get("layout"),
            "Algorithm": made_by.get("algorithm"),
            "Style": None if product.solid else product.look.style.style,
        },
    }
    return Made(files | {f"view/{name}": data for name, data in views.items()}, facts)


def _solid_views(product: Product) -> dict[str, bytes]:
    # A script, since a page that is opened from a file may fetch nothing.
    script = f"window.mazesmithMesh = {json.dumps(previews.viewer_mesh(product.bodies))};\n"
    return {"mesh.js": script.encode(), "thumbnail.png": product.shaded(_THUMBNAIL)}


def _flat_views(product: Product) -> dict[str, bytes]:
    puzzle = previews.with_solution(product, False) or previews.picture(product)
    answer = previews.with_solution(product, True)
    views = {"puzzle.svg": puzzle} | ({"answer.svg": answer} if answer and answer != puzzle else {})
    if len(puzzle) > _LARGEST_SVG_THUMBNAIL:
        from mazesmith.export.drawing.formats.png import png_bytes

        sheet = product.sheets[""]
        views["thumbnail.png"] = png_bytes(
            sheet, 2 * _THUMBNAIL * 25.4 / max(sheet.width, sheet.height)
        )
    return views
