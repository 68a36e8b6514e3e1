"""What the gallery needs of the rest of mazesmith: checking a recipe, and running one."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mazesmith.core import release
from mazesmith.core.errors import MazeError
from mazesmith.core.messages import names_options
from mazesmith.core.options import Values
from mazesmith.gallery.model import CommandSpec, Item, Made, Runner
from mazesmith.gallery.web_files import stamp, web_files
from mazesmith.output import previews
from mazesmith.output.files import file_names, plan_files, rendered
from mazesmith.output.formats import FORMATS, format_named, format_names, unhonoured
from mazesmith.output.product import Product
from mazesmith.pipeline import produce, targets_for
from mazesmith.plugins import plugins_digest
from mazesmith.recipes.makers import FLAT, maker, maker_names
from mazesmith.recipes.quoting import command_line
from mazesmith.recipes.recipe import Recipe
from mazesmith.workers import results

_THUMBNAIL = 440  # pixels across a solid's; a drawing's has twice as many, for its fine lines
_LARGEST_SVG_THUMBNAIL = 150_000  # bytes: an index of many larger ones would be slow to load
_MM_PER_INCH = 25.4


def runner(workers: int) -> Runner:
    """Return a runner that makes items in so many processes."""
    commands = {name: _command_spec(name) for name in maker_names()}

    def make_all(items: Sequence[Item]) -> Iterator[Made]:
        return results(make_item, items, workers)

    return Runner(release.VERSION + plugins_digest(), commands, _fitting_defaults, make_all)


def _command_spec(command: str) -> CommandSpec:
    declared = maker(command).options.options.values()
    kinds = {option.name: option.kind for option in declared}
    return CommandSpec(kinds, format_names(solid=command != FLAT))


def _fitting_defaults(
    command: str, formats: Sequence[str], defaults: Values, own: Values
) -> dict[str, Any]:
    """Keep those of a file's defaults that mean something to an item with these options."""
    options = maker(command).options
    given = options.parse(own)
    left_open = options.options.keys() - own.keys()
    offered = options.parse({name: defaults[name] for name in defaults.keys() & left_open})
    output = maker(command).output(offered | given)
    file_formats = [format_named(name, output, solid=command != FLAT) for name in formats]
    for name in unhonoured(output, file_formats):
        if not options.options[name].serves:  # the rules drop those along with what they serve
            offered.pop(name, None)
    return {name: defaults[name] for name in options.inherited(offered, given)}


def make_item(item: Item) -> Made:
    """Make an item's files and facts, or say why it failed.

    It is made in the recipe file's folder, where the command that is shown would be run.
    """
    try:
        with contextlib.chdir(item.folder):
            return _make(item)
    except MazeError as error:
        return Made(error=error.message)
    except MemoryError:
        return Made(error="There is not enough memory for it. Make it smaller.")
    except Exception as error:  # it must not cost the other items
        return Made(error=f"A fault in mazesmith: {error!r}. Please report the recipe.")


def _make(item: Item) -> Made:
    item_maker = maker(item.command)
    recipe = item_maker.recipe(item.options)
    names = file_names(item.slug, item.formats, item_maker.options.files(item.options))
    targets = targets_for(recipe, names)
    product = produce(recipe)
    files = _by_name(rendered(product, targets))
    shown = previews.preview(product)
    shortfalls, remarks = previews.notes(product)
    facts = {
        "downloads": _sizes(files),
        "shows_solution": product.look.show.solution,
        "figures": list(previews.figures(product).items()),
        "notes": [*shortfalls, *remarks],
        # A visitor can give no option, and needs to know nothing of how the maze was made to fit.
        "remarks": [remark for remark in remarks if not names_options(remark)],
        "command": command_line(item.command, item.options, names),
        "switched": None,
        "tags": _tags(item, recipe, product),
    }
    if not product.solid and any(view["name"] == "answer" for view in shown["views"]):
        switched_files, facts["switched"] = _with_solution_switched(item, product, files)
        files |= switched_files
    thumbnail = _png_thumbnail(product, shown)
    facts["thumbnail"] = "thumbnail.png" if thumbnail else f"{shown['opens']}.svg"
    files |= web_files(files, shown, thumbnail)
    return Made(files, facts | {"stamp": stamp(files.values())})


def _tags(item: Item, recipe: Recipe, product: Product) -> dict[str, Any]:
    """Return the words that an item's card shows, and that the index filters by."""
    values = dict(product.maze.recipe)
    if recipe.form:
        values |= recipe.form.values()
    return {
        "Form": values.get("shape", "flat" if item.command == FLAT else item.command),
        "Layout": values.get("layout"),
        "Algorithm": values.get("algorithm"),
        "Style": None if product.solid else product.look.suited_to(product.maze).style.style,
    }


def _with_solution_switched(
    item: Item, product: Product, files: dict[str, bytes]
) -> tuple[dict[str, bytes], dict[str, Any] | None]:
    """Make a flat maze's files again: with the solution if they have none, and else without it.

    Return the new files, and the downloads and command for the page to switch to. If none of the
    item's formats shows a solution, there are neither.
    """
    flat_maker = maker(FLAT)
    shows_solution = not product.look.show.solution
    typed = _options_with_solution(item.options, shows_solution)
    output = flat_maker.recipe(typed).output
    formats = [name for name in item.formats if FORMATS[name].honours("solution", output)]
    if not formats:
        return {}, None

    stem = f"{item.slug}-solution" if shows_solution else f"{item.slug}-puzzle"
    names = file_names(stem, formats, flat_maker.options.files(typed))
    switched = Product(product.maze, None, output=output)
    new_files = _by_name(rendered(switched, plan_files(names, output, solid=False)))
    unchanged = {
        name: data for name, data in files.items() if name.rpartition(".")[2] not in formats
    }
    downloads = _sizes(new_files | unchanged)
    return new_files, {"downloads": downloads, "command": command_line(FLAT, typed, names)}


def _options_with_solution(options: Values, shows_solution: bool) -> dict[str, Any]:
    """Turn a flat maze's solution on or off, and drop the options that then can't stand."""
    typed = {**options, "solution": shows_solution}
    if shows_solution:
        typed["key"] = False
    declared = maker(FLAT).options
    in_breach = {breach.option for breach in declared.breaches(declared.parse(typed))}
    return {name: value for name, value in typed.items() if name not in in_breach}


def _png_thumbnail(product: Product, shown: dict[str, Any]) -> bytes | None:
    """Render a picture for the index, or return None if the SVG is small enough to serve."""
    if product.solid:
        return product.shaded(_THUMBNAIL)
    first_svg = shown["views"][0]["pages"][0]
    if len(first_svg) <= _LARGEST_SVG_THUMBNAIL:
        return None
    from mazesmith.export.drawing.formats.png import png_bytes

    sheet = previews.on_screen(product.sheets[""], product)
    dpi = 2 * _THUMBNAIL * _MM_PER_INCH / max(sheet.width, sheet.height)
    return png_bytes(sheet, dpi)


def _by_name(files: dict[Path, bytes]) -> dict[str, bytes]:
    return {str(path): data for path, data in files.items()}


def _sizes(files: dict[str, bytes]) -> dict[str, int]:
    return {name: len(data) for name, data in files.items()}
