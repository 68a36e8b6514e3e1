"""All that decides a book, once its options are parsed and checked."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.options import ANSWERS_PER_PAGE, BookOptions, CoverOptions, PuzzleOptions
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.recipes.recipe import MazeRecipe


class Chapter(NamedTuple):
    """A run of puzzles that share their options. A book with no chapters has one, untitled."""

    title: str | None
    font: Path | None  # of its title
    puzzles: PuzzleOptions
    maze: MazeRecipe  # what it leaves open varies from one puzzle to the next
    look: Look
    where: str | None  # its place in the file, for messages
    shapes: tuple[dict[str, Any], ...] = ()  # such as {"outline": "star"}, if several take turns
    layouts: tuple[dict[str, Any], ...] = ()  # likewise, each with the algorithm that it calls for
    names: tuple[str, ...] = ()  # of the pupils, if each puzzle is for one

    @property
    def size(self) -> int:
        """The number of its puzzles."""
        return self.puzzles.count

    @property
    def slots(self) -> int:
        """The number of slots that its puzzles take on pages. Its answers take as many."""
        if self.puzzles.level_per_page:
            return self.size * self.maze.stack.count
        return self.size

    @property
    def answers_per_page(self) -> int:
        if self.puzzles.answers_per_page:
            return self.puzzles.answers_per_page
        levels_share_a_slot = self.maze.stack.count > 1 and not self.puzzles.level_per_page
        if levels_share_a_slot:  # each level is small already
            return max(self.puzzles.per_page, 2)
        return ANSWERS_PER_PAGE[self.puzzles.per_page]

    @property
    def difficulty(self) -> str | None:
        """The difficulty that the user gave to all its puzzles, if any."""
        return self.maze.difficulty.difficulty

    @property
    def round_size(self) -> int:
        """The number of puzzles after which its shapes and layouts come round again."""
        return math.lcm(len(self.shapes) or 1, len(self.layouts) or 1, len(self.names) or 1)

    @property
    def has_captions(self) -> bool:
        return any(self.caption(place) for place in range(self.size))

    def shape(self, place: int) -> dict[str, Any]:
        """Return the shape options of the puzzle at this place in the chapter, from 0."""
        if self.shapes:
            return self.shapes[place % len(self.shapes)]
        return self.maze.shape.values()

    def layout(self, place: int) -> dict[str, Any]:
        """Return the layout options of the puzzle at this place, if several take turns."""
        return self.layouts[place % len(self.layouts)] if self.layouts else {}

    def caption(self, place: int) -> str:
        """Return the caption of the puzzle at this place: the user's, or its picture's story."""
        if captions := self.puzzles.caption:
            return captions[place % len(captions)]
        if self.maze.route.reveal or self.maze.route.reveal_text:
            return self.look.sheet.say("colour_in")
        artwork = self.shape(place).get("artwork")
        is_built_in = isinstance(artwork, str)  # the user's own is a path
        return self.look.sheet.say(str(artwork)) if is_built_in else ""


class BookRecipe(NamedTuple):
    options: BookOptions
    cover: CoverOptions
    style: StyleOptions
    chapters: list[Chapter]
    seed: int
    jobs: int | None
    notes: tuple[str, ...]  # from reading the options
    inputs: list[Path]  # the files that it is made from, which it must not overwrite

    @property
    def size(self) -> int:
        """The number of its puzzles."""
        return sum(chapter.size for chapter in self.chapters)
