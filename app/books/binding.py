"""The order of a book's pages: its front, its chapters and its answers."""

import bisect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby, islice, pairwise
from operator import attrgetter

from mazesmith.books.front import Front
from mazesmith.books.options import BookOptions
from mazesmith.books.puzzles import Puzzle
from mazesmith.books.recipe import BookRecipe, Chapter
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.export.drawing.book import kdp, titles
from mazesmith.export.drawing.book.pages import Entry, Heading, Pages
from mazesmith.export.drawing.model import Drawing

_ANSWERS_PER_PAGE = attrgetter("answers_per_page")
_MOST_BLANK_PAGES = 3
_SMALLEST_ANSWER = 18  # mm across; a book whose answers would be smaller is refused as unreadable


@dataclass(frozen=True)
class Binding:
    """A book's page layout and page numbers, which are known before any maze is carved.

    Wherever a method takes `difficulties`, they are what is printed on each puzzle, if anything.
    """

    book: BookRecipe

    @property
    def options(self) -> BookOptions:
        return self.book.options

    @property
    def chapters(self) -> Sequence[Chapter]:
        return self.book.chapters

    @cached_property
    def numbers(self) -> list[range]:
        """The numbers of each chapter's puzzles, counted from 0 through the whole book."""
        bounds = accumulate((chapter.size for chapter in self.chapters), initial=0)
        return [range(start, stop) for start, stop in pairwise(bounds)]

    @cached_property
    def pages(self) -> Pages:
        """The layout that all the book's pages share."""
        options = self.options
        paper = options.page_size
        inner_margin = options.margin
        if options.kdp:
            page_count = options.pages or self.page_count
            kdp.check_stock(self.book.cover.paper_stock, page_count)
            inner_margin = kdp.inner_margin(paper, options.margin, page_count)
        pages = Pages(
            paper=paper,
            margin=options.margin,
            inner_margin=inner_margin,
            background=self.book.style.paper_colour,
            ink=self.book.style.wall_colour,
            voice=options,
            heading=self._worksheet_heading() if options.worksheets else None,
        )
        for chapter in self.chapters:
            if min(pages.answer_room(chapter.answers_per_page)) < _SMALLEST_ANSWER:
                raise OptionError.about(
                    "The answers would be too small to read. Give a larger --paper, a smaller "
                    "--margin or fewer --answers-per-page."
                )
        return pages

    def front_pages(self, difficulties: Sequence[str | None]) -> list[Drawing]:
        """Draw the pages before the first chapter. Worksheets have none."""
        if self.options.worksheets:
            return []
        front = Front(self.book).pages(self.pages, difficulties)
        if self._has_contents:
            front.append(titles.contents_page(self.pages, len(front) + 1, self._contents()))
        if self.options.kdp:
            kdp.check_pages(front)
        return front

    def all_pages(
        self, puzzles: Sequence[Puzzle], difficulties: Sequence[str | None]
    ) -> list[Drawing]:
        """Draw every page of the book. The first carries the title, for the PDF's metadata."""
        sheets = self.front_pages(difficulties)
        for chapter, numbers in zip(self.chapters, self.numbers, strict=True):
            with blamed_on(chapter.where):
                self._add_chapter(sheets, chapter, numbers, puzzles, difficulties)
        self._add_answers(sheets, puzzles)
        sheets += [self.pages.blank_page()] * ((self.options.pages or 0) - len(sheets))
        if self.options.kdp:
            self._finish_for_press(sheets)
        sheets[0] = replace(sheets[0], title=self.options.name)
        return sheets

    def _worksheet_heading(self) -> Heading:
        options = self.options
        instruction = options.subtitle or options.say("instruction")
        if any(chapter.maze.texture.weave for chapter in self.chapters):
            instruction += "\n" + options.say("bridges")
        return Heading(options.name, instruction)

    @property
    def _has_contents(self) -> bool:
        titled = [chapter for chapter in self.chapters if chapter.title]
        return 1 < len(titled) <= titles.MOST_CONTENTS

    def _contents(self) -> list[titles.ContentsLine]:
        """List the chapters that have a title, and then the answers."""
        chapter_pages, answers_page = self._first_pages()
        lines = [
            titles.ContentsLine(chapter.title, chapter.font, page)
            for chapter, page in zip(self.chapters, chapter_pages, strict=True)
            if chapter.title
        ]
        if answers := self.options.say("answers"):
            lines.append(titles.ContentsLine(answers, None, answers_page))
        return lines

    def _first_pages(self) -> tuple[list[int], int]:
        """Return the number of the first page of each chapter, and of the answers."""
        page = Front(self.book).page_count + 1
        if self._has_contents:
            page += 1
        chapter_pages = []
        for chapter in self.chapters:
            if chapter.title:
                page = self._opener_page(page)
                chapter_pages.append(page)
                page += 1
            else:
                chapter_pages.append(page)
            page += math.ceil(chapter.slots / chapter.puzzles.per_page)
        return chapter_pages, self._opener_page(page)

    @property
    def page_count(self) -> int:
        """The pages that its contents take, with any blank one that ends the press's last leaf."""
        _, count = self._first_pages()
        if self.options.worksheets:
            count = sum(math.ceil(each.slots / each.puzzles.per_page) for each in self.chapters)
        for per_page, chapters in groupby(self.chapters, _ANSWERS_PER_PAGE):
            count += math.ceil(sum(chapter.slots for chapter in chapters) / per_page)
        return kdp.in_whole_leaves(count) if self.options.kdp else count

    def _opener_page(self, next_page: int) -> int:
        """Return the page on which the next part opens: for the press, a right-hand one."""
        if self.options.kdp and next_page % 2 == 0:
            return next_page + 1
        return next_page

    def _add_opener(self, sheets: list[Drawing], pages: Pages, title: str, numbers: range) -> None:
        next_page = len(sheets) + 1
        page = self._opener_page(next_page)
        if page != next_page:
            sheets.append(pages.blank_page())
        sheets.append(titles.opener_page(pages, page, title, numbers))

    def _add_chapter(
        self,
        sheets: list[Drawing],
        chapter: Chapter,
        numbers: range,
        puzzles: Sequence[Puzzle],
        difficulties: Sequence[str | None],
    ) -> None:
        pages = self.pages.for_chapter(chapter.title, chapter.font)
        pages = replace(pages, has_captions=chapter.has_captions)
        if chapter.title and not self.options.worksheets:
            self._add_opener(sheets, pages, chapter.title, numbers)
        entries = [
            Entry(number + 1, drawing, difficulties[number], chapter.caption(place))
            for place, number in enumerate(numbers)
            for drawing in puzzles[number].drawings
        ]
        footer = chapter.title or self.options.name
        _add_maze_pages(sheets, pages, entries, chapter.puzzles.per_page, footer)

    def _add_answers(self, sheets: list[Drawing], puzzles: Sequence[Puzzle]) -> None:
        pages = replace(self.pages, heading=None)
        title = self.options.say("answers")
        if not self.options.worksheets:
            self._add_opener(sheets, pages, title, range(len(puzzles)))
        # One chapter's answers go on where the last one's end, if they are as large.
        left = iter(enumerate(puzzles, start=1))
        for per_page, chapters in groupby(self.chapters, _ANSWERS_PER_PAGE):
            entries = []
            for chapter in chapters:
                for place, (number, puzzle) in enumerate(islice(left, chapter.size)):
                    name = chapter.names[place] if chapter.names else ""
                    entries += [Entry(number, answer, name=name) for answer in puzzle.answers]
            _add_maze_pages(sheets, pages, entries, per_page, title)

    def _finish_for_press(self, sheets: list[Drawing]) -> None:
        """Fill the last leaf, check KDP's rules, and put any advice on paper with page 1."""
        if len(sheets) % 2:
            sheets.append(self.pages.blank_page())
        kdp.check_pages(sheets)
        notes = (*sheets[0].notes, *kdp.paper_notes(self.pages.paper, len(sheets)))
        sheets[0] = replace(sheets[0], notes=notes)


def to_fill(pages: int, with_count: Callable[[int], BookRecipe], counts: range) -> BookRecipe:
    """Return the book with the most puzzles that fit on so many pages."""

    def pages_for(count: int) -> int:
        return Binding(with_count(count)).page_count

    too_many = bisect.bisect_right(counts, pages, key=pages_for)
    book = with_count(counts[max(too_many - 1, 0)])
    needed = Binding(book).page_count
    if book.options.kdp and pages % 2:
        raise OptionError.about(f"A leaf has two pages. Give --pages={pages + 1}.")
    if not 0 <= pages - needed <= _MOST_BLANK_PAGES:
        raise OptionError.about(f"The nearest that this book comes to that is --pages={needed}.")
    return book


def _add_maze_pages(
    sheets: list[Drawing], pages: Pages, entries: list[Entry], per_page: int, footer: str
) -> None:
    for first in range(0, len(entries), per_page):
        on_page = entries[first : first + per_page]
        sheets.append(pages.maze_page(len(sheets) + 1, on_page, per_page, footer))
