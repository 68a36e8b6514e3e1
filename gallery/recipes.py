"""Reading a file of recipes into items. Every key and value is checked before anything is built."""

import json
import math
import re
import zlib
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core import limits
from mazesmith.core.errors import InputError, blamed_on
from mazesmith.core.files.toml import read_toml, tables, with_option_names
from mazesmith.core.options import Values, kinds
from mazesmith.gallery.keys import parse_value, refuse_unknown, subtable
from mazesmith.gallery.model import CommandSpec, Item, Recipes, Runner
from mazesmith.gallery.slugs import number_repeats, slug_of

_GALLERY_KEYS = ("title", "command", "formats", "vary")  # of an item; the rest are its command's
_PRINTED_TITLE = "printed_title"  # the key for the command's own --title
_SEED_LIMIT = 1_000_000  # of the seeds that come from titles, so that they are short to type

_SEED_BY_POSITION = (
    "Item {} has neither title nor seed, so its maze changes if it moves. To keep it, give it "
    "seed = {}."
)
_SHARED_ADDRESS = (
    "{!r} would have an earlier item's address, so it is {}, which changes if that one goes. "
    "Give it a title of its own."
)


class _Context(NamedTuple):
    """What all the recipes of a file share."""

    defaults: Values
    folder: Path
    runner: Runner


class _Family(NamedTuple):
    """What one [[item]] table gives: an item, or one for each variant."""

    title: str
    items: list[Item]
    notes: list[str]


def read_recipes(file: Path, runner: Runner, encoding: str | None = None) -> Recipes:
    """Read a TOML file of [[item]] tables, and give each item its options, seed and address."""
    document, encoding_notes = read_toml(file, encoding)
    with blamed_on(str(file)):
        document = with_option_names(document)
        refuse_unknown(document, ("title", "defaults", "item"))
        title = parse_value("title", kinds.TEXT, document.get("title", "Mazes"))
    with blamed_on(f"{file}, defaults"):
        defaults = subtable(document, "defaults")
        _check_defaults(defaults, runner)
    context = _Context(defaults, file.parent.absolute(), runner)

    items: list[Item] = []
    family_titles = {}
    notes = list(encoding_notes)
    for number, table in enumerate(tables(document, "item", file), start=1):
        with blamed_on(_where(file, number, table)):
            family = _read_family(table, number, limits.GALLERY_ITEMS - len(items), context)
        items += family.items
        notes += family.notes
        if len(family.items) > 1:
            family_titles[number] = family.title
    if not items:
        raise InputError(f"{file} has no recipes. Begin each with [[item]].")

    for index, slug in enumerate(number_repeats([item.slug for item in items])):
        if slug != items[index].slug:
            notes.append(_SHARED_ADDRESS.format(items[index].title, slug))
            items[index] = items[index]._replace(slug=slug)
    return Recipes(title, items, family_titles, tuple(dict.fromkeys(notes)))


def _where(file: Path, number: int, table: Values) -> str:
    """Name an [[item]] table, for messages."""
    if isinstance(table.get("title"), str):
        return f"{file}, item {number} ({table['title']!r:.50})"
    return f"{file}, item {number}"


def _check_defaults(defaults: Values, runner: Runner) -> None:
    """Refuse a default that no command could take."""
    kind_of = {
        name: kind for spec in runner.commands.values() for name, kind in spec.options.items()
    }
    kind_of[_PRINTED_TITLE] = kind_of.pop("title")
    for key in ("title", "vary"):
        if key in defaults:
            raise InputError(f"{key} can't be a default. Give it in each [[item]].")
    refuse_unknown(defaults, ["command", "formats", *kind_of])
    for key, value in defaults.items():
        if key in kind_of:
            parse_value(key, kind_of[key], value)


def _read_family(table: dict[str, Any], number: int, most_items: int, context: _Context) -> _Family:
    """Read the [[item]] table of this number."""
    table = with_option_names(table)
    is_titled = "title" in table
    heading = parse_value("title", kinds.TEXT, table.get("title", f"Item {number}"))
    common = {key: value for key, value in table.items() if key not in ("title", "vary")}

    family = _Family(heading, [], [])
    for choices in _variants(subtable(table, "vary"), most_items):
        own = common | choices
        command = _command(own, context)
        formats = _formats(own, command, context)
        options = _options(own, command, formats, context)
        needs_seed = "seed" not in options and "maze" not in options
        if needs_seed:
            # So that every build gives the same maze, and a family shares its seed.
            options["seed"] = zlib.crc32(heading.encode()) % _SEED_LIMIT
        file_keys = _file_keys(options, context.runner.commands[command])
        for key in file_keys:
            options[key] = options[key].replace("\\", "/")

        variant = ", ".join(_choice_label(key, value) for key, value in choices.items())
        title = f"{heading}: {variant}" if variant else heading
        # An address does not depend on the order of the lines that vary.
        in_order = ", ".join(_choice_label(key, choices[key]) for key in sorted(choices))
        item = Item(
            title=title,
            slug=slug_of(f"{heading}: {in_order}" if variant else heading)
            if is_titled
            else _untitled_slug(command, own),
            command=command,
            formats=formats,
            options=options,
            folder=context.folder,
            inputs=tuple(options[key] for key in file_keys),
            family=number,
            variant=variant,
            has_seed_from_title=needs_seed and is_titled,
        )
        family.items.append(item)
        if not is_titled and not {"seed", "maze"} & {*context.defaults, *own}:
            family.notes.append(_SEED_BY_POSITION.format(number, options["seed"]))
    return family


def _variants(vary: Mapping[str, Any], most: int) -> list[dict[str, Any]]:
    """List every combination of the values that vary. If none do, there is one, which is empty."""
    for key, values in vary.items():
        if not isinstance(values, list) or not values:
            raise InputError(f"vary.{key} must be a list of values, such as [1, 2, 3].")
    if math.prod(map(len, vary.values())) > most:
        raise InputError(f"that makes more than the limit of {limits.GALLERY_ITEMS:,} items.")
    return [dict(zip(vary, values, strict=True)) for values in product(*vary.values())]


def _choice_label(key: str, value: object) -> str:
    """Put one choice of a variant into words, such as "hex", "grid 8x8" or "no solution"."""
    if isinstance(value, bool):
        return key if value else f"no {key}"
    text = "x".join(map(str, value)) if isinstance(value, list) else str(value)
    is_a_word = re.match("[a-zA-Z]", text)
    return text if is_a_word else f"{key.replace('_', ' ')} {text}"


def _untitled_slug(command: str, own: Values) -> str:
    """Return an address that follows from an item's own keys, and not from its position."""
    stem = "maze" if command == "make" else command
    keys = json.dumps(own, sort_keys=True, default=str).encode()
    return f"{stem}-{zlib.crc32(keys):08x}"


def _command(own: Values, context: _Context) -> str:
    typed = own.get("command", context.defaults.get("command", "make"))
    return str(parse_value("command", kinds.choice(context.runner.commands), typed))


def _formats(own: Values, command: str, context: _Context) -> tuple[str, ...]:
    """Return the formats of an item: its own, the file's default, or its command's usual one."""
    possible = context.runner.commands[command].formats
    usual = possible[0]
    typed = own.get("formats", context.defaults.get("formats", usual))
    if not isinstance(typed, list):
        typed = [typed]
    if not typed:
        raise InputError('formats must name at least one, such as ["svg"].')
    names = [str(name).strip().lstrip(".").lower() for name in typed]
    if "formats" not in own:  # like any default, they skip an item that they mean nothing to
        known = {name for spec in context.runner.commands.values() for name in spec.formats}
        for_other_commands = known - set(possible)
        names = [name for name in names if name not in for_other_commands] or [usual]
    formats = [parse_value("formats", kinds.choice(possible), name) for name in names]
    return tuple(dict.fromkeys(formats))


def _options(
    own: Values, command: str, formats: tuple[str, ...], context: _Context
) -> dict[str, Any]:
    """Check an item's own options, and return them as typed, after the defaults that fit."""
    kind_of = context.runner.commands[command].options
    refuse_unknown(own, [*_GALLERY_KEYS, _PRINTED_TITLE, *kind_of], f" for {command}")
    options = _command_options(own)
    for name, value in options.items():
        key = _PRINTED_TITLE if name == "title" else name
        parse_value(key, kind_of[name], value)
    defaults = _command_options(context.defaults)
    return context.runner.fitting_defaults(command, formats, defaults, options) | options


def _command_options(table: Values) -> dict[str, Any]:
    """Return the keys of a table that are for the command, under the command's names for them."""
    options = {}
    for key, value in table.items():
        if key == _PRINTED_TITLE:
            options["title"] = value
        elif key not in _GALLERY_KEYS:
            options[key] = value
    return options


def _file_keys(options: Values, spec: CommandSpec) -> list[str]:
    """List the options that name a file, and not a built-in choice such as an animal."""
    return [
        name
        for name, value in options.items()
        if spec.options[name].is_file and value not in list(spec.options[name].choices)
    ]
