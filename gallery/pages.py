"""A gallery's pages: the index, one for each item, and a comparison for each recipe that varies."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mazesmith.gallery.model import Item, Recipes
from mazesmith.gallery.slugs import number_repeats, slug_of
from mazesmith.gallery.web_files import has_saver, stamp

STATIC = Path(__file__).with_name("static")

_TEMPLATES = Path(__file__).with_name("templates")
_PLAYER = ("page", "camera", "play", "stage")  # its scripts
_FACETS = ("Form", "Layout", "Algorithm", "Style")  # the tags that the index filters by

_Card = dict[str, Any]  # an item's fields and its facts together, as the templates take them


def render_pages(
    recipes: Recipes, facts: Mapping[str, Mapping[str, Any]], failed: Sequence[tuple[str, str]]
) -> dict[str, bytes]:
    """Return every page, script and style sheet, by its path in the site.

    `facts` has those of each item that was made, by its slug. `failed` has titles and errors.
    """
    templates = _templates()
    cards = [_card(item, facts[item.slug]) for item in recipes.items if item.slug in facts]
    families = _families(recipes, cards)
    files = {f"assets/{file.name}": file.read_bytes() for file in sorted(STATIC.iterdir())}

    # Each address changes with its file, so that no browser shows an old one from its cache.
    templates.globals["assets"] = stamp(files.values())

    def add_page(path: str, template: str, **values: Any) -> None:
        root = "../" * path.count("/")
        page = templates.get_template(template).render(site=recipes.title, root=root, **values)
        files[path] = page.encode()

    facets = _facets(cards)
    add_page(
        "index.html", "index.html", cards=cards, families=families, facets=facets, failed=failed
    )
    for index, card in enumerate(cards):
        before = cards[index - 1] if index > 0 else None
        after = cards[index + 1] if index + 1 < len(cards) else None
        path = f"items/{card['slug']}/index.html"
        add_page(path, "item.html", card=card, before=before, after=after)
    for family in families:
        add_page(f"compare/{family['slug']}.html", "compare.html", family=family)
    return files


def _card(item: Item, facts: Mapping[str, Any]) -> _Card:
    """Join an item and its facts. Those of a page that an earlier release built have fewer keys."""
    is_solid = facts["tags"]["Form"] != "flat"
    words = [*item.formats, item.command, "3d solid print" if is_solid else "2d"]
    return {"stamp": "", "remarks": (), "words": " ".join(words), **item._asdict(), **facts}


def page_alone(title: str | None, picture: str, shown: Mapping[str, Any]) -> bytes:
    """Return one page that holds the player and a maze. `picture` is the puzzle's data URL."""
    script = "".join((STATIC / f"{name}.js").read_text("utf-8") for name in _PLAYER)
    style = (STATIC / "style.css").read_text("utf-8")
    template = _templates().get_template("alone.html")
    page = template.render(title=title, picture=picture, shown=shown, script=script, style=style)
    return page.encode()


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["has_saver"] = has_saver
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def _families(recipes: Recipes, cards: list[_Card]) -> list[dict[str, Any]]:
    """List the recipes of which several variants were made, each with their cards."""
    slugs = number_repeats([slug_of(title) for title in recipes.families.values()])
    families = []
    for (number, title), slug in zip(recipes.families.items(), slugs, strict=True):
        members = [card for card in cards if card["family"] == number]
        if len(members) > 1:
            families.append({"title": title, "slug": slug, "cards": members})
    return families


def _facets(cards: list[_Card]) -> dict[str, list[str]]:
    """Return the values of each tag in which the cards differ."""
    facets = {}
    for facet in _FACETS:
        values = {str(card["tags"][facet]) for card in cards if card["tags"][facet]}
        if len(values) > 1:
            facets[facet] = sorted(values)
    return facets
