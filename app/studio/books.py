"""A book in the studio: its pages to leaf through, and its files."""

from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.chapters import read_book
from mazesmith.books.files import book_targets
from mazesmith.books.making import bind_book, write_book
from mazesmith.books.recipe import BookRecipe
from mazesmith.core.errors import OptionError
from mazesmith.core.options import Values
from mazesmith.export.drawing.paper import paper_size
from mazesmith.output.previews import View, svg_pages
from mazesmith.recipes.quoting import command_line, toml_lines

MOST_PUZZLES = 200

TARGETS = {"pdf": "book.pdf", "pictures": "pictures/"}
_COVER = "cover.pdf"


class BookOrder(NamedTuple):
    typed: Values

    @property
    def _options(self) -> dict[str, Any]:
        return {name: _COVER if name == "cover" else it for name, it in self.typed.items()}

    def _recipe(self) -> BookRecipe:
        recipe = read_book(None, self._options)
        if sum(it.size for it in recipe.chapters) > MOST_PUZZLES:
            raise OptionError.about("--count is at most {} in the studio.", MOST_PUZZLES)
        return recipe

    def files(self, format: str) -> dict[Path, bytes]:
        book = write_book(self._recipe(), book_targets([TARGETS[format]]), 1)
        named = sorted(map(Path, book.files), key=lambda it: it.name == _COVER)
        paths = (it for own in named for it in (sorted(own.iterdir()) if own.is_dir() else [own]))
        return {it: it.read_bytes() for it in paths}

    def preview(self) -> dict[str, Any]:
        book = bind_book(recipe := self._recipe(), 1)
        views = [View("pages", "Pages", svg_pages(book.sheets))]
        views += [View("cover", "Cover", svg_pages([book.cover]))] if book.cover else []
        width, height = paper_size(recipe.options.paper, recipe.options.landscape)
        figures = {"Pages": len(book.sheets), "Puzzles": len(book.puzzles)}
        downloads = {
            format: {
                "files": [target, *[_COVER] * bool(book.cover)],
                "command": command_line("book", self._options, [target]),
                "recipe": toml_lines(self._options),
                "idle": [],
            }
            for format, target in TARGETS.items()
        }
        used = {"title": recipe.options.name, "language": "en"}
        return {
            "views": [it._asdict() for it in views],
            "opens": "pages",
            "figures": [*figures.items(), ("Paper", f"{width:g} by {height:g} mm")],
            "notes": book.notes,
            "downloads": downloads,
            "used": used | {"answers_per_page": str(recipe.chapters[0].answers_per_page)},
        }
