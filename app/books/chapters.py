"""Reading a book's recipe and its chapters, from flags and a TOML file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.mix import implied
from mazesmith.books.options import (
    ANSWERS_PER_PAGE,
    BOOK_OPTIONS,
    CHAPTER_OPTIONS,
    IN_TURN,
    BookOptions,
    CoverOptions,
    PuzzleOptions,
)
from mazesmith.core.errors import InputError, OptionError, blamed_on
from mazesmith.core.files.toml import read_toml, tables, with_option_names
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import OptionSet, Values
from mazesmith.export.drawing.ages import AGES
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.generators.table import CarvingOptions
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.artwork.names import ANIMALS

_GREY = "#8c8c8c"  # red prints nearly as dark as the walls in a black and white interior
_OF_THE_WHOLE = OptionSet(BookOptions, CoverOptions, StyleOptions).amend("encoding", rules=())
_SHAPE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".svg", ".txt")
# With any of these, the user has another sort of maze in mind.
_NO_ANIMALS = {
    "artwork",
    "layout",
    "grid",
    "rings",
    "sectors",
    "sides",
    "levels",
    "room",
    "reveal",
    "reveal_text",
}


class Chapter(NamedTuple):
    title: str | None
    font: Path | None  # of its title
    puzzles: PuzzleOptions
    maze: MazeRecipe  # what it leaves open is mixed
    look: Look
    where: str | None  # in the file, for messages
    shapes: tuple[dict[str, Any], ...] = ()  # to be taken in turn, if there are several

    @property
    def keeps_order(self) -> bool:
        """Whether its puzzles stay in turn, instead of being sorted by how hard they came out."""
        return bool(self.shapes or self.puzzles.caption or self.look.age)

    def caption(self, place: int) -> str:
        """Of its puzzle at this place, from 0."""
        if own := self.puzzles.caption:
            return own[place % len(own)]
        shape = self.shapes[place % len(self.shapes)] if self.shapes else self.maze.shape.values()
        story = shape.get("artwork")
        return self.look.sheet.say(story) if isinstance(story, str) else ""

    @property
    def has_captions(self) -> bool:
        return any(map(self.caption, range(self.size)))

    @property
    def size(self) -> int:
        return self.puzzles.count

    @property
    def figures(self) -> int:
        """The slots that its puzzles take on pages, as do its answers."""
        return self.size * (self.maze.stack.count if self.puzzles.level_per_page else 1)

    @property
    def answers_per_page(self) -> int:
        per_page, is_spread = (
            self.puzzles.per_page,
            self.figures < self.size * self.maze.stack.count,
        )
        usual = max(per_page, 2) if is_spread else ANSWERS_PER_PAGE[per_page]
        return self.puzzles.answers_per_page or usual

    @property
    def difficulty(self) -> str | None:
        return self.maze.difficulty.difficulty


class BookRecipe(NamedTuple):
    options: BookOptions
    cover: CoverOptions
    style: StyleOptions
    chapters: list[Chapter]
    seed: int
    jobs: int | None
    notes: tuple[str, ...]
    inputs: list[Path]


class _Table(NamedTuple):
    """A chapter as the file has it. `keys` also has the switches that it turns off."""

    keys: set[str]
    values: dict[str, Any]
    where: str | None


def read_book(file: Path | None, flags: Values, own_chapters: Sequence[Values] = ()) -> BookRecipe:
    """Flags win over the head of the file, and a chapter's own keys over both."""
    values, listed, notes = BOOK_OPTIONS.parse(flags), list[_Table](), tuple[str, ...]()
    if file:
        document, notes = read_toml(file, values.pop("encoding", None))
        if not document:
            raise InputError(f"{file} is empty. Give it options, or leave it out.")
        with blamed_on(str(file)):
            document = with_option_names(document)
            BOOK_OPTIONS.refuse_unknown(document, also=["chapter"])
            head = {name: it for name, it in document.items() if name not in ("chapter", *flags)}
            if "words" in values:  # a flag replaces only its own word
                filed = BOOK_OPTIONS.parse({"words": document.get("words")}).get("words", {})
                values["words"] = filed | values["words"]
            values |= _parsed(BOOK_OPTIONS, head, file.parent)
        for number, table in enumerate(tables(document, "chapter", file), start=1):
            with blamed_on(where := f"{file}, chapter {number}"):
                own = with_option_names(table)
                listed.append(_Table(set(own), _parsed(CHAPTER_OPTIONS, own, file.parent), where))
    for number, own in enumerate(map(dict, own_chapters), start=1):
        with blamed_on(where := f"Chapter {number}"):
            listed.append(_Table(set(own), CHAPTER_OPTIONS.parse(own), where))
    _OF_THE_WHOLE.check({name: it for name, it in values.items() if name in _OF_THE_WHOLE.options})
    shared = {
        name: values[name]
        for name in values.keys() & CHAPTER_OPTIONS.options.keys() - {"seed", "title"}
    }
    if values.get("kdp"):
        shared.setdefault("solution_colour", _GREY)
    _share_out(values.get("count"), listed)
    voice = {name: values[name] for name in values.keys() & {"font", "language", "words"}}
    chapters = [_chapter(it, shared, voice) for it in listed or [_Table(set(), {}, None)]]
    replaced = (CHAPTER_OPTIONS.overruled(shared, it.values) - it.keys for it in listed)
    for name in sorted(set.intersection(*replaced) if listed else ()):
        notes += (
            Message("{} is not used: every chapter has options that rule it out.", Named(name)),
        )
    notes += tuple(note for it in chapters for note in it.look.idle_notes())
    seed = CarvingOptions.of(values).drawn_seed()
    inputs = [file, values.get("cover_picture"), *(it for own in chapters for it in _inputs(own))]
    groups = BookOptions.of(values), CoverOptions.of(values), StyleOptions.of(values)
    files = [it for it in inputs if isinstance(it, Path)]
    return BookRecipe(*groups, chapters, seed, values.get("jobs"), notes, files)


def _inputs(chapter: Chapter) -> list[object]:
    tables = (chapter.maze.values(), chapter.look.values(), *chapter.shapes)
    return [it for table in tables for it in table.values()]


def _parsed(options: OptionSet, table: Values, folder: Path) -> dict[str, Any]:
    """Files are found from the folder of the TOML file."""

    def found(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(found, value))
        return folder / str(value).replace("\\", "/") if isinstance(value, Path) else value

    return {name: found(it) for name, it in options.parse(table).items()}


def _share_out(count: int | None, listed: list[_Table]) -> None:
    """Share the book's count evenly among the chapters that give none of their own."""
    total, taken = count or PuzzleOptions.count, sum(it.values.get("count", 0) for it in listed)
    open_ones = [it for it in listed if "count" not in it.values]
    if listed and not open_ones and count not in (None, taken):
        raise OptionError(f"The count is {count}, but the chapters add up to {taken}.")
    for place, table in enumerate(open_ones):
        each, spare = divmod(total - taken, len(open_ones))
        if each < 1:
            raise OptionError(
                f"{table.where}: it has no count, and the book's {total} leave none. Give it one."
            )
        table.values["count"] = each + (place < spare)


def _chapter(table: _Table, shared: Values, voice: Values) -> Chapter:
    """`voice` is the book's font, language and words."""
    replaced = table.keys | CHAPTER_OPTIONS.overruled(shared, table.values)
    values = {name: it for name, it in shared.items() if name not in replaced} | table.values
    age = AGES.get(values.get("age", ""))
    if age and age.is_young and not values.keys() & _NO_ANIMALS:
        values |= (
            {} if CHAPTER_OPTIONS.overruled({"artwork": ANIMALS}, values) else {"artwork": ANIMALS}
        )
    values = implied(values) | values
    # The book's font also sets its own title, and its encoding may be for another chapter's mask.
    optional = {"font", *["encoding"] * bool(table.where)} - table.keys
    for idle in optional & {it.option for it in CHAPTER_OPTIONS.breaches(values)}:
        del values[idle]
    with blamed_on(table.where):
        CHAPTER_OPTIONS.check(
            {name: values[name] for name in CHAPTER_OPTIONS.options if name in values}
        )
        shapes = [{name: it} for name in IN_TURN for it in _expanded(values.get(name, ()))]
    title, values = values.pop("title", None), values | (shapes[0] if shapes else {})
    puzzles, values["caption"] = PuzzleOptions.of(values), None
    look = Look.of(values).changed(**voice)
    in_turn = tuple(shapes) if len(shapes) > 1 else ()
    return Chapter(
        title, values.get("font"), puzzles, MazeRecipe.of(values), look, table.where, in_turn
    )


def _expanded(shapes: tuple[str | Path, ...]) -> Iterator[str | Path]:
    """A folder stands for its pictures and text grids, with 2 before 10."""
    for shape in shapes:
        if not isinstance(shape, Path) or not shape.is_dir():
            yield shape
            continue
        files = [it for it in shape.glob("[!.]*") if it.suffix.lower() in _SHAPE_ENDINGS]
        if not files:
            raise InputError(f"The folder {shape} holds no picture, SVG or .txt grid.")
        yield from sorted(
            files, key=lambda it: re.sub(r"\d+", lambda n: n[0].zfill(12), it.name.casefold())
        )
