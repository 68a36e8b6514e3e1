"""The order of a book's pages: its front, its chapters and its answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

from mazesmith.books.chapters import BookRecipe, Chapter
from mazesmith.books.front import Front
from mazesmith.books.options import BookOptions
from mazesmith.books.puzzles import Puzzle
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.export.drawing.book import kdp, titles
from mazesmith.export.drawing.book.pages import Entry, Pages
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.paper import paper_size

_SMALLEST_ANSWER = 18  # mm


@dataclass(frozen=True)
class Binding:
    book: BookRecipe

    @property
    def options(self) -> BookOptions:
        return self.book.options

    @property
    def chapters(self) -> Sequence[Chapter]:
        return self.book.chapters

    @cached_property
    def numbers(self) -> list[range]:
        """The numbers of each chapter's puzzles, from 0."""
        ends = accumulate((chapter.size for chapter in self.chapters), initial=0)
        return [range(*pair) for pair in pairwise(ends)]

    @cached_property
    def pages(self) -> Pages:
        options, style = self.options, self.book.style
        paper = paper_size(options.paper, options.landscape)
        margin = inner = options.margin
        if options.kdp:
            keys = (math.ceil(it.figures / it.answers_per_page) for it in self.chapters)
            count = self._first_pages[-1] + sum(keys)
            inner = kdp.inner_margin(paper, margin, count + count % 2)
        pages = Pages(paper, margin, inner, style.paper_colour, style.wall_colour, options)
        if options.worksheets:
            told = [options.subtitle or options.say("instruction")]
            told += [options.say("bridges")] * any(it.maze.texture.weave for it in self.chapters)
            pages = replace(pages, heading=(options.name, "\n".join(told)))
        if any(min(pages.key_room(it.answers_per_page)) < _SMALLEST_ANSWER for it in self.chapters):
            raise OptionError.about(
                "The answers would be too small to read. Give a larger --paper, a smaller --margin "
                "or fewer --answers-per-page."
            )
        return pages

    @property
    def _has_contents(self) -> bool:
        return 1 < sum(bool(chapter.title) for chapter in self.chapters) <= titles.MOST_CONTENTS

    @property
    def _first_pages(self) -> list[int]:
        """The first page of each chapter, and then of the answers."""
        firsts, page = [], 1 + Front(self.book).page_count + self._has_contents
        for chapter in self.chapters:
            firsts.append(self._opening(page) if chapter.title else page)
            page = (
                firsts[-1]
                + bool(chapter.title)
                + math.ceil(chapter.figures / chapter.puzzles.per_page)
            )
        return [*firsts, self._opening(page)]

    def _opening(self, page: int) -> int:
        """In a book for the press, each part begins on a right-hand page."""
        return page + (self.options.kdp and page % 2 == 0)

    def front_pages(self, levels: Sequence[str | None]) -> list[Drawing]:
        if self.options.worksheets:
            return []
        front = Front(self.book).pages(self.pages, levels)
        if self._has_contents:
            parts = [
                *((it.title, it.font) for it in self.chapters),
                (self.options.say("answers"), None),
            ]
            rows = zip(parts, self._first_pages, strict=True)
            lines = [(title, font, page) for (title, font), page in rows if title]
            front.append(titles.contents_page(self.pages, len(front) + 1, lines))
        if self.options.kdp:
            kdp.check_pages(front)
        return front

    def all_pages(
        self, front: list[Drawing], puzzles: Sequence[Puzzle], levels: Sequence[str | None]
    ) -> list[Drawing]:
        sheets, is_bound = list(front), not self.options.worksheets

        def add(pages: Pages, entries: list[Entry], per_page: int, foot: str) -> None:
            for first in range(0, len(entries), per_page):
                on_page = entries[first : first + per_page]
                sheets.append(pages.maze_page(len(sheets) + 1, on_page, per_page, foot))

        def open_part(pages: Pages, title: str, numbers: range) -> None:
            page = self._opening(len(sheets) + 1)
            sheets.extend([pages.blank_page()] * (page - len(sheets) - 1))
            sheets.append(titles.opener(pages, page, title, numbers))

        for chapter, numbers in zip(self.chapters, self.numbers, strict=True):
            own = self.pages.for_chapter(chapter.title, chapter.font)
            own = replace(own, has_captions=chapter.has_captions)
            entries = [
                Entry(at + 1, it, levels[at], chapter.caption(place))
                for place, at in enumerate(numbers)
                for it in puzzles[at].drawings
            ]
            with blamed_on(chapter.where):
                if chapter.title and is_bound:
                    open_part(own, chapter.title, numbers)
                add(own, entries, chapter.puzzles.per_page, chapter.title or self.options.name)
        plain, answers = replace(self.pages, heading=None), self.options.say("answers")
        if is_bound:
            open_part(plain, answers, range(len(puzzles)))
        for chapter, numbers in zip(self.chapters, self.numbers, strict=True):
            keys = [Entry(at + 1, it) for at in numbers for it in puzzles[at].keys]
            add(plain, keys, chapter.answers_per_page, answers)
        if self.options.kdp:
            sheets += [plain.blank_page()] * (len(sheets) % 2)
            kdp.check_pages(sheets)
            notes = (*sheets[0].notes, *kdp.paper_notes(plain.paper, len(sheets)))
            sheets[0] = replace(sheets[0], notes=notes)
        return [replace(sheets[0], title=self.options.name), *sheets[1:]]
