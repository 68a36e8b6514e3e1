"""A book in the studio: its pages to leaf through, and its files."""

from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.files import book_targets
from mazesmith.books.making import bind_book, write_book
from mazesmith.books.reading import read_book
from mazesmith.books.recipe import BookRecipe
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Remark
from mazesmith.core.options import Values
from mazesmith.output.previews import View, svg_pages
from mazesmith.recipes.quoting import command_line, toml_lines

MOST_PUZZLES = 200  # since a preview makes the whole book, in one worker, after every change

TARGETS = {"pdf": "book.pdf", "pictures": "pictures/"}  # what each format is written to
_COVER = "cover.pdf"


class BookOrder(NamedTuple):
    """A book, as the studio's form asks for it."""

    typed: Values

    def files(self, format: str) -> dict[Path, bytes]:
        """Write the book in the current folder, and return its files, with any cover last."""
        book = write_book(self._recipe(), book_targets([TARGETS[format]]), usual_jobs=1)
        paths: list[Path] = []
        for name in sorted(book.files, key=lambda name: name == _COVER):
            target = Path(name)
            paths += sorted(target.iterdir()) if target.is_dir() else [target]
        return {path: path.read_bytes() for path in paths}

    def preview(self) -> dict[str, Any]:
        """Return all that the page shows of the book."""
        recipe = self._recipe()
        book = bind_book(recipe, jobs=1)
        views = [View("pages", "Pages", svg_pages(book.sheets))]
        if book.cover:
            views.append(View("cover", "Cover", svg_pages([book.cover])))
        width, height = recipe.options.page_size
        return {
            "views": [view._asdict() for view in views],
            "opens": "pages",
            "figures": [
                ("Pages", len(book.sheets)),
                ("Puzzles", len(book.puzzles)),
                ("Paper", f"{width:g} by {height:g} mm"),
            ],
            "notes": [note for note in book.notes if not isinstance(note, Remark)],
            "remarks": [note for note in book.notes if isinstance(note, Remark)],
            "downloads": {
                format: self._download(target, has_cover=bool(book.cover))
                for format, target in TARGETS.items()
            },
            "used": {
                "title": recipe.options.name,
                "language": "en",
                "answers_per_page": str(recipe.chapters[0].answers_per_page),
            },
        }

    @property
    def _options(self) -> dict[str, Any]:
        """The options as the command takes them. In the form the cover is a switch."""
        options = dict(self.typed)
        if "cover" in options:
            options["cover"] = _COVER
        return options

    def _recipe(self) -> BookRecipe:
        recipe = read_book(None, self._options)
        if recipe.size > MOST_PUZZLES:
            raise OptionError.about("--count is at most {} in the studio.", MOST_PUZZLES)
        return recipe

    def _download(self, target: str, has_cover: bool) -> dict[str, Any]:
        """Describe what Download would give, and how to make the same outside the studio."""
        return {
            "files": [target, _COVER] if has_cover else [target],
            "command": command_line("book", self._options, [target]),
            "recipe": toml_lines(self._options),
            "idle": [],
        }
