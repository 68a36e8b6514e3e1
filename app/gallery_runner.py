"""What the gallery needs of the rest of mazesmith: checking a recipe, and running one."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from mazesmith.core import release
from mazesmith.core.errors import MazeError
from mazesmith.core.options import Values
from mazesmith.gallery.model import CommandSpec, Item, Made, Runner
from mazesmith.gallery.web_files import web_files
from mazesmith.output import previews
from mazesmith.output.files import file_names, plan_files, rendered
from mazesmith.output.formats import FORMATS, format_named, format_names, unhonoured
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
    chosen = maker(item.command)
    recipe, inputs = chosen.recipe(item.options), chosen.options.files(item.options)
    names = file_names(item.slug, item.formats, inputs)
    targets, product = planned(recipe, names), produce(recipe)
    files = {str(path): data for path, data in rendered(product, targets).items()}
    shown = previews.preview(product)
    made_by = {**product.maze.recipe, **(recipe.form.values() if recipe.form else {})}
    facts = {
        "downloads": {name: len(data) for name, data in files.items()},
        "shows_solution": product.look.show.solution,
        "figures": list(previews.figures(product).items()),
        "notes": previews.notes(product),
        "command": command_line(item.command, item.options, names),
        "switched": None,
        "tags": {
            "Form": made_by.get("shape", "flat" if item.command == FLAT else item.command),
            "Layout": made_by.get("layout"),
            "Algorithm": made_by.get("algorithm"),
            "Style": None if product.solid else product.look.suited_to(product.maze).style.style,
        },
    }
    if not product.solid and any(it["name"] == "answer" for it in shown["views"]):
        more, facts["switched"] = _switched(item, product, files)
        files |= more
    thumbnail = _thumbnail(product, shown)
    facts["thumbnail"] = "thumbnail.png" if thumbnail else f"{shown['opens']}.svg"
    return Made(files | web_files(files, shown, thumbnail), facts)


def _switched(
    item: Item, product: Product, files: dict[str, bytes]
) -> tuple[dict[str, bytes], dict[str, Any] | None]:
    """The files with the solution if the recipe's have none, or else without; and their facts."""
    chosen, wanted = maker(FLAT), not product.look.show.solution
    typed = {**item.options, "solution": wanted} | ({"key": False} if wanted else {})
    idle = {it.option for it in chosen.options.breaches(chosen.options.parse(typed))}
    typed = {name: it for name, it in typed.items() if name not in idle}
    output = chosen.recipe(typed).output
    formats = [it for it in item.formats if FORMATS[it].honours("solution", output)]
    if not formats:
        return {}, None
    stem = f"{item.slug}-{'solution' if wanted else 'puzzle'}"
    names = file_names(stem, formats, chosen.options.files(typed))
    other = Product(product.maze, None, output=output)
    made = rendered(other, plan_files(names, output, solid=False))
    more = {str(path): data for path, data in made.items()}
    same = {name: it for name, it in files.items() if name.rpartition(".")[2] not in formats}
    downloads = {name: len(data) for name, data in (more | same).items()}
    return more, {"downloads": downloads, "command": command_line(FLAT, typed, names)}


def _thumbnail(product: Product, shown: dict[str, Any]) -> bytes | None:
    """None where the SVG is small enough to serve."""
    if product.solid:
        return product.shaded(_THUMBNAIL)
    if len(shown["views"][0]["pages"][0]) <= _LARGEST_SVG_THUMBNAIL:
        return None
    from mazesmith.export.drawing.formats.png import png_bytes

    sheet = previews.on_screen(product.sheets[""], product)
    return png_bytes(sheet, 2 * _THUMBNAIL * 25.4 / max(sheet.width, sheet.height))
