"""Building a gallery: only the items that changed, and then the pages."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mazesmith.core.errors import InputError, OutputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.options.kinds import parse_path
from mazesmith.gallery.model import Item, Made, Recipes, Runner
from mazesmith.gallery.pages import render_pages
from mazesmith.gallery.site import PAGES_GROUP, Site

SHOWCASE = Path(__file__).with_name("showcase.toml")

_SEED_FROM_TITLE = "seed_from_title"  # a key of an item's facts


class Outcome(NamedTuple):
    """The report on a build."""

    built: int
    unchanged: int
    failed: list[tuple[str, str]]  # titles and errors
    notes: tuple[str, ...]  # of the items that were built


def build(recipes: Recipes, site: Site, runner: Runner) -> Outcome:
    """Make the items that the site lacks, write its pages, and remove what it no longer needs."""
    notes: list[str] = []
    recipes = recipes._replace(
        items=[_with_its_old_seed(item, site, notes) for item in recipes.items]
    )
    file_digests: dict[Path, str] = {}
    keys = {item.slug: _cache_key(item, runner.version, file_digests) for item in recipes.items}
    stale = [item for item in recipes.items if site.facts(_group(item), keys[item.slug]) is None]

    failed = []
    for item, made in zip(stale, runner.make_all(stale), strict=True):
        if error := made.error or _write_item(site, item, keys[item.slug], made):
            failed.append((item.title, error))
        else:
            notes += [f"{item.title}: {note}" for note in made.facts["notes"]]

    facts_by_slug = {}
    groups = [PAGES_GROUP]
    for item in recipes.items:
        facts = site.facts(_group(item))  # an item that failed keeps its last good page
        if facts is not None:
            facts_by_slug[item.slug] = facts
            groups.append(_group(item))
    _write_pages(site, render_pages(recipes, facts_by_slug, failed))
    site.keep_only(groups)
    return Outcome(
        built=len(stale) - len(failed),
        unchanged=len(recipes.items) - len(stale),
        failed=failed,
        notes=tuple(notes),
    )


def _with_its_old_seed(item: Item, site: Site, notes: list[str]) -> Item:
    """Keep the maze at an address whose title, and so its seed, changed only in case or signs."""
    seed = (site.facts(_group(item)) or {}).get(_SEED_FROM_TITLE)
    if not item.has_seed_from_title or seed in (None, item.options["seed"]):
        return item
    notes.append(f"{item.title} keeps its maze. To keep it in a new folder too, add seed = {seed}.")
    return item._replace(options={**item.options, "seed": seed})


def _group(item: Item) -> str:
    """Return the name of an item's group of files, which is also their folder."""
    return f"items/{item.slug}"


def _write_item(site: Site, item: Item, key: str, made: Made) -> str | None:
    """Write an item's files. Return the error if that fails, since the build goes on."""
    files = {f"{_group(item)}/{name}": data for name, data in made.files.items()}
    seed = item.options["seed"] if item.has_seed_from_title else None
    try:
        site.write(_group(item), key, files, {**made.facts, _SEED_FROM_TITLE: seed})
    except OutputError as error:
        return error.message
    return None


def _write_pages(site: Site, files: dict[str, bytes]) -> None:
    """Write the pages, unless the site has just these already."""
    key = _digest(part for name, data in files.items() for part in (name.encode(), data))
    if site.facts(PAGES_GROUP, key) is None:
        site.write(PAGES_GROUP, key, files, {})


def _cache_key(item: Item, version: str, file_digests: dict[Path, str]) -> str:
    """Digest all that an item is made from. `file_digests` remembers the files that were read."""
    paths = [item.folder / parse_path(name) for name in item.inputs]
    for path in paths:
        if path not in file_digests:
            file_digests[path] = _file_digest(path)
    inputs = [file_digests[path] for path in paths]
    recipe = [version, item.command, item.formats, item.options, inputs]
    return _digest([json.dumps(recipe, default=str).encode()])


def _file_digest(path: Path) -> str:
    try:
        return _digest([read_bytes(path)])
    except InputError:  # the item will fail, and say why
        return ""


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]
