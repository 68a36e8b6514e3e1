"""A gallery's pages: the index, one for each item, and a comparison for each recipe that varies."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mazesmith.gallery.model import Recipes
from mazesmith.gallery.slugs import distinct, slug_of
from mazesmith.gallery.web_files import has_saver

STATIC = Path(__file__).with_name("static")

_FACETS = ("Form", "Layout", "Algorithm", "Style")


def pages(
    recipes: Recipes, facts: Mapping[str, Mapping[str, Any]], failed: Sequence[tuple[str, str]]
) -> dict[str, bytes]:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["has_saver"] = has_saver
    cards = [{**it._asdict(), **facts[it.slug]} for it in recipes.items if it.slug in facts]
    slugs = distinct([slug_of(it) for it in recipes.families.values()])
    families = [
        {"title": title, "slug": slug, "cards": members}
        for (number, title), slug in zip(recipes.families.items(), slugs, strict=True)
        if len(members := [card for card in cards if card["family"] == number]) > 1
    ]
    facets = {
        facet: values
        for facet in _FACETS
        if len(values := sorted({str(it) for card in cards if (it := card["tags"][facet])})) > 1
    }
    files = {f"assets/{file.name}": file.read_bytes() for file in sorted(STATIC.iterdir())}

    def add(path: str, template: str, **values: Any) -> None:
        root = "../" * path.count("/")
        page = templates.get_template(template).render(site=recipes.title, root=root, **values)
        files[path] = page.encode()

    add("index.html", "index.html", cards=cards, families=families, facets=facets, failed=failed)
    for before, card, after in zip([None, *cards], cards, [*cards[1:], None], strict=False):
        add(f"items/{card['slug']}/index.html", "item.html", card=card, before=before, after=after)
    for family in families:
        add(f"compare/{family['slug']}.html", "compare.html", family=family)
    return files
