"""Building a gallery: only the items that changed, and then the pages."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core.errors import InputError, OutputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.options.kinds import parse_path
from mazesmith.gallery.model import Item, Recipes, Runner
from mazesmith.gallery.pages import pages
from mazesmith.gallery.site import Site

SHOWCASE = Path(__file__).with_name("showcase.toml")


class Outcome(NamedTuple):
    built: int
    unchanged: int
    failed: list[tuple[str, str]]  # titles and errors
    notes: tuple[str, ...]  # of the items that were built


def build(recipes: Recipes, site: Site, runner: Runner) -> Outcome:
    inputs: dict[Path, str] = {}
    keys = {item.slug: _key(item, runner.version, inputs) for item in recipes.items}
    facts: dict[str, Any] = {slug: site.facts(f"items/{slug}", key) for slug, key in keys.items()}
    stale = [item for item in recipes.items if facts[item.slug] is None]

    failed: list[tuple[str, str]] = []
    for item, made in zip(stale, runner.make_all(stale), strict=True):
        group = f"items/{item.slug}"
        try:
            if made.error:
                raise OutputError(made.error)
            files = {f"{group}/{name}": data for name, data in made.files.items()}
            site.write(group, keys[item.slug], files, made.facts)
            facts[item.slug] = site.facts(group, keys[item.slug])
        except OutputError as error:
            failed.append((item.title, error.message))

    facts = {slug: it for slug, it in facts.items() if it is not None}
    written = pages(recipes, facts, failed)
    key = _digest(part for name, data in written.items() for part in (name.encode(), data))
    if site.facts("pages", key) is None:
        site.write("pages", key, written, {})
    site.keep_only(["pages", *(f"items/{slug}" for slug in facts)])
    made_now = (item for item in stale if item.slug in facts)
    notes = (f"{it.title}: {note}" for it in made_now for note in facts[it.slug]["notes"])
    return Outcome(len(stale) - len(failed), len(recipes.items) - len(stale), failed, tuple(notes))


def _key(item: Item, version: str, inputs: dict[Path, str]) -> str:
    """Digest all that the item is made from. `inputs` remembers the digests of files."""
    paths = [item.folder / parse_path(name) for name in item.inputs]
    for path in set(paths) - set(inputs):
        try:
            inputs[path] = _digest([read_bytes(path)])
        except InputError:  # the item will fail, and say why
            inputs[path] = ""
    recipe = [version, item.command, item.formats, item.options, [inputs[it] for it in paths]]
    return _digest([json.dumps(recipe, default=str).encode()])


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]
