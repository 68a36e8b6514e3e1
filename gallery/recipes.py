"""Reading a file of recipes into items. Every key and value is checked before anything is built."""

import json
import math
import re
import zlib
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from itertools import product
from pathlib import Path
from typing import Any

from mazesmith.core import limits
from mazesmith.core.errors import InputError, blamed_on, suggest
from mazesmith.core.files.toml import read_toml, tables, with_option_names
from mazesmith.core.options import Kind, kinds
from mazesmith.gallery.model import Item, Recipes, Runner
from mazesmith.gallery.slugs import distinct, slug_of

_OWN_KEYS = ("title", "command", "formats", "vary")
_PRINTED_TITLE = "printed_title"  # the command's own --title
_BY_POSITION = (
    "Item {} has neither title nor seed, so its maze changes if it moves. To keep it, give it "
    "seed = {}."
)
_SHARED_ADDRESS = (
    "{!r} would have an earlier item's address, so it is {}, which changes if that one goes. "
    "Give it a title of its own."
)


def read_recipes(file: Path, runner: Runner, encoding: str | None = None) -> Recipes:
    document, notes = read_toml(file, encoding)
    with blamed_on(str(file)):
        document = with_option_names(document)
        _refuse_unknown(document, ("title", "defaults", "item"))
        title = _parsed("title", kinds.TEXT, document.get("title", "Mazes"))
    with blamed_on(f"{file}, defaults"):
        defaults = with_option_names(_table(document, "defaults"))
        _check_defaults(defaults, runner)
    items: list[Item] = []
    families = {}
    for number, table in enumerate(tables(document, "item", file), start=1):
        named = f" ({table['title']!r:.50})" if isinstance(table.get("title"), str) else ""
        with blamed_on(f"{file}, item {number}{named}"):
            own = with_option_names(table)
            heading = _parsed("title", kinds.TEXT, own.pop("title", f"Item {number}"))
            is_titled = "title" in with_option_names(table)
            variants = list(
                _variants(with_option_names(_table(own, "vary")), limits.GALLERY_ITEMS - len(items))
            )
            own.pop("vary", None)
            for label, choices in variants:
                item = _item(heading, defaults, own | choices, file, runner)
                full = f"{heading}: {label}" if label else heading
                slug = slug_of(full) if is_titled else _untitled_slug(item.command, own | choices)
                items.append(item._replace(title=full, slug=slug, family=number, variant=label))
                if not is_titled and not {"seed", "maze"} & {*defaults, *own, *choices}:
                    notes += (_BY_POSITION.format(number, item.options["seed"]),)
            if len(variants) > 1:
                families[number] = heading
    if not items:
        raise InputError(f"{file} has no recipes. Begin each with [[item]].")
    slugs = distinct([it.slug for it in items])
    notes += tuple(
        _SHARED_ADDRESS.format(it.title, slug)
        for it, slug in zip(items, slugs, strict=True)
        if slug != it.slug
    )
    items = [it._replace(slug=slug) for it, slug in zip(items, slugs, strict=True)]
    return Recipes(title, items, families, tuple(dict.fromkeys(notes)))


def _untitled_slug(command: str, own: Mapping[str, Any]) -> str:
    keys = json.dumps(own, sort_keys=True, default=str).encode()
    return f"{command.replace('make', 'maze')}-{zlib.crc32(keys):08x}"


def _table(table: Mapping[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := table.get(key, {}), dict):
        raise InputError(f"{key} must be a table, begun with its name in single brackets.")
    return value


def _refuse_unknown(keys: Collection[str], known: Collection[str], whose: str = "") -> None:
    for key in keys:
        if key not in known:
            advice = suggest(key, known) or f"Choose from {', '.join(known)}."
            raise InputError(f"there is no key {key!r}{whose}. {advice.strip()}")


def _parsed(key: str, kind: Kind, value: object) -> Any:
    try:
        return kind.parse(value)
    except ValueError as error:
        raise InputError.about(
            "{} = {!r:.60}: {}", key, value, _advice(kind, value) or error.args[0]
        ) from None


def _advice(kind: Kind, value: object) -> str | None:
    """Advise on a value that is wrong only in how the TOML was written."""
    if isinstance(value, list):
        is_series = value and all(_is_taken(kind, it) for it in value)
        return "to make one of each, put it under [item.vary]." if is_series else None
    if kind is kinds.SWITCH:
        return "give true or false, without quotes."
    is_bare = isinstance(value, int | float | date) and not isinstance(value, bool)
    return "put it in quotes." if is_bare and _is_taken(kind, str(value)) else None


def _is_taken(kind: Kind, value: object) -> bool:
    try:
        kind.parse(value)
    except ValueError:
        return False
    return True


def _check_defaults(defaults: Mapping[str, Any], runner: Runner) -> None:
    every = {name: it for spec in runner.commands.values() for name, it in spec.options.items()}
    every[_PRINTED_TITLE] = every.pop("title")
    for key in ("title", "vary"):
        if key in defaults:
            raise InputError(f"{key} can't be a default. Give it in each [[item]].")
    _refuse_unknown(defaults, ["command", "formats", *every])
    for key in every.keys() & defaults.keys():
        _parsed(key, every[key], defaults[key])


def _variants(vary: Mapping[str, Any], room: int) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, values in vary.items():
        if not isinstance(values, list) or not values:
            raise InputError(f"vary.{key} must be a list of values, such as [1, 2, 3].")
    if math.prod(map(len, vary.values())) > room:
        raise InputError(f"that makes more than the limit of {limits.GALLERY_ITEMS:,} items.")
    for values in product(*vary.values()):
        choices = dict(zip(vary, values, strict=True))
        yield ", ".join(_label(key, value) for key, value in choices.items()), choices


def _label(key: str, value: object) -> str:
    if isinstance(value, bool):
        return key if value else f"no {key}"
    text = "x".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if re.match("[a-zA-Z]", text) else f"{key.replace('_', ' ')} {text}"


def _item(
    heading: str, defaults: Mapping[str, Any], own: Mapping[str, Any], file: Path, runner: Runner
) -> Item:
    keys = {**defaults, **own}
    command = _parsed("command", kinds.choice(runner.commands), keys.get("command", "make"))
    spec = runner.commands[command]
    listed = keys.get("formats", spec.formats[0])
    if not (listed := listed if isinstance(listed, list) else [listed]):
        raise InputError('formats must name at least one, such as ["svg"].')
    names = [str(it).strip().lstrip(".").lower() for it in listed]
    if "formats" not in own:  # like any default, they skip an item that they mean nothing to
        every = {it for each in runner.commands.values() for it in each.formats}
        names = [it for it in names if it in spec.formats or it not in every] or [spec.formats[0]]
    formats = tuple(
        dict.fromkeys(_parsed("formats", kinds.choice(spec.formats), it) for it in names)
    )

    def options_in(table: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "title" if key == _PRINTED_TITLE else key: value
            for key, value in table.items()
            if key not in _OWN_KEYS
        }

    _refuse_unknown(own, [*_OWN_KEYS, _PRINTED_TITLE, *spec.options], f" for {command}")
    options = options_in(own)
    for key, value in options.items():
        _parsed(_PRINTED_TITLE if key == "title" else key, spec.options[key], value)
    options = runner.fitting_defaults(command, formats, options_in(defaults), options) | options
    if "seed" not in options and "maze" not in options:
        # So that every build gives the same maze, and a family shares its seed.
        options["seed"] = zlib.crc32(heading.encode()) % 1_000_000
    files = (key for key in options if spec.options[key].is_file)
    inputs = [key for key in files if options[key] not in list(spec.options[key].choices)]
    options |= {key: options[key].replace("\\", "/") for key in inputs}
    folder = file.parent.absolute()
    return Item(
        heading, "", command, formats, options, folder, tuple(options[key] for key in inputs), 0
    )
