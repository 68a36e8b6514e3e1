"""The pages before a book's first puzzle, and the small mazes that are drawn on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from mazesmith.books.mix import links_in_turn
from mazesmith.books.recipe import BookRecipe
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.book import titles
from mazesmith.export.drawing.book.figures import book_figures, with_faded_walls
from mazesmith.export.drawing.book.pages import Pages
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look
from mazesmith.mazes.carving import new_maze
from mazesmith.mazes.solving import solve_maze
from mazesmith.recipes.recipe import MazeRecipe

_NOTICE_PAGE = 2  # the back of the title page
_OWNER_PAGE = 3
_RULES_ABOVE_A_NOTICE = 0.62  # of the page's height; the notice has the rest
_OWNER_ORNAMENT_HEIGHT = 0.9  # of that of the title page's, to clear the frame above it
_EXAMPLE_MOVES = range(9, 14)  # of an example's solution: it winds, yet is taken in at a glance

# The small maze that shows each rule. A rule is named by the key of its sentence.
_EXAMPLES: dict[str, dict[str, Any]] = {
    "instruction": {"grid": (6, 3), "start": "left", "goal": "right"},
    "bridges": {"grid": (6, 3), "start": "left", "goal": "right", "weave": 1.0},
    "stairs": {"grid": (4, 3), "levels": 2, "stairs": 0.0},
}
_LONE_EXAMPLE = {"grid": (4, 4)}  # square, since a single rule has the page to itself


@dataclass(frozen=True)
class Front:
    """A book's front matter: the title page, the notice, the owner's page and the rules."""

    book: BookRecipe

    @property
    def page_count(self) -> int:
        pages = _NOTICE_PAGE
        if self._has_owner_page:
            pages += 1
        if self._has_rules_page:
            pages += 1
        return pages

    def subtitle(self, difficulties: Sequence[str | None]) -> str:
        """Return the user's subtitle, or one that gives the count and the range of difficulty."""
        options = self.book.options
        if options.subtitle:
            return options.subtitle
        if self.book.size > 1:
            puzzles = options.say("puzzles", count=self.book.size)
        else:
            puzzles = options.say("puzzle")
        words = [options.say(difficulty) for difficulty in difficulties if difficulty]
        printed = [word for word in words if word]  # the user may have left a word off
        if printed and printed[0] != printed[-1]:
            return options.say("levels", puzzles=puzzles, first=printed[0], last=printed[-1])
        return puzzles

    def pages(self, pages: Pages, difficulties: Sequence[str | None]) -> list[Drawing]:
        """Draw the front matter, in this page layout."""
        front = [self._title_page(pages, difficulties), self._notice_page(pages)]
        if self._has_owner_page:
            front.append(self._owner_page(pages))
        if self._has_rules_page:
            rules = self._illustrated_rules(pages, share=1)
            front.append(titles.with_rules(pages.blank_page(), pages, len(front) + 1, rules))
        return front

    @property
    def _is_for_children(self) -> bool:
        return all(chapter.look.style.age not in (None, "adult") for chapter in self.book.chapters)

    @property
    def _has_rules_page(self) -> bool:
        return self._is_for_children or "stairs" in self._rules

    @property
    def _has_owner_page(self) -> bool:
        options = self.book.options
        is_wanted = options.belongs_to or self._is_for_children
        return is_wanted and bool(options.say("belongs_to"))

    @property
    def _rules(self) -> list[str]:
        """The rules that this book's mazes need explained."""
        are_worksheets = self.book.options.worksheets
        recipes = [
            chapter.maze.changed(**links_in_turn(chapter, place, are_worksheets))
            for chapter in self.book.chapters
            for place in range(chapter.size)
        ]
        rules = ["instruction"]
        if any(recipe.texture.weave for recipe in recipes):
            rules.append("bridges")
        if any(recipe.stack.count > 1 for recipe in recipes):
            rules.append("stairs")
        return rules

    def _title_page(self, pages: Pages, difficulties: Sequence[str | None]) -> Drawing:
        options = self.book.options
        subtitle = self.subtitle(difficulties)
        ornament = self._ornament(titles.ornament_room(pages), number=0)
        return titles.title_page(pages, options.name, subtitle, options.author or "", ornament)

    def _notice_page(self, pages: Pages) -> Drawing:
        """Draw the back of the title page, with the rules if they have no page of their own."""
        options = self.book.options
        notice = options.notice or options.say("made_with", seed=self.book.seed)
        lines = [options.say("answers_at_back"), "", *notice.strip().splitlines()]
        if self._has_rules_page:
            return titles.notice_page(pages, _NOTICE_PAGE, lines)
        if len(self._rules) == 1:  # an adult needs no picture for this one
            return titles.notice_page(pages, _NOTICE_PAGE, [options.say("instruction"), *lines])
        sheet = titles.notice_page(pages, _NOTICE_PAGE, lines)
        rules = self._illustrated_rules(pages, _RULES_ABOVE_A_NOTICE)
        return titles.with_rules(sheet, pages, _NOTICE_PAGE, rules)

    def _owner_page(self, pages: Pages) -> Drawing:
        width, height = titles.ornament_room(pages)
        ornament = self._ornament((width, _OWNER_ORNAMENT_HEIGHT * height), number=1)
        return titles.owner_page(pages, _OWNER_PAGE, ornament)

    def _ornament(self, room: Point, number: int) -> Drawing:
        """Draw a decorative maze: a round one, or in a book with artwork, one in that artwork.

        Each `number` gives another maze. Artwork is taken from the end of the first chapter's list.
        """
        chapter = self.book.chapters[0]
        recipe = MazeRecipe().changed(seed=self.book.seed + number)
        artwork = chapter.shape(-1 - number).get("artwork")
        if artwork:
            encoding = chapter.maze.shape.encoding
            recipe = recipe.changed(artwork=artwork, grid=(16, 16), encoding=encoding)
        else:
            recipe = recipe.changed(layout="polar", rings=5 if self._is_for_children else 8)
        age = "6-8" if artwork else None
        return self._figure(new_maze(recipe), room, None, style="rounded", marks="none", age=age)

    def _illustrated_rules(self, pages: Pages, share: float) -> list[tuple[str, Drawing]]:
        """Return each rule's sentence and a solved example, to take this share of a page."""
        room = titles.rule_room(pages, len(self._rules), share)
        illustrated = []
        for rule in self._rules:
            example = _LONE_EXAMPLE if len(self._rules) == 1 else _EXAMPLES[rule]
            maze, solution = _find_example(example, needs_tunnel=rule == "bridges")
            looks = {"marks": "words", "style": "rounded"} if rule == "instruction" else {}
            figure = self._figure(maze, room, solution, **looks)
            illustrated.append((self.book.options.say(rule), figure))
        return illustrated

    def _figure(self, maze: Maze, room: Point, solution: Solution | None, **looks: Any) -> Drawing:
        """Draw a maze in the book's colours and words. `looks` are further style options."""
        first_look = self.book.chapters[0].look
        look = Look(sheet=first_look.sheet).changed(
            wall_colour=self.book.style.wall_colour,
            background=self.book.style.background,
            solution_colour=first_look.style.solution_colour,
            ink=first_look.style.ink,
            level_per_page=False,
            **looks,
        )
        figure = book_figures(maze, look, room, solution)[0]
        if solution:
            figure = with_faded_walls(figure, look)
        return replace(figure, notes=())


def _find_example(options: dict[str, Any], needs_tunnel: bool) -> tuple[Maze, Solution]:
    """Try seeds from 1 until the solution winds a little, and goes under a bridge if it must."""
    seeds = count(1)
    while True:
        maze = new_maze(MazeRecipe().changed(seed=next(seeds), **options))
        solution = solve_maze(maze)
        if len(solution.edges) not in _EXAMPLE_MOVES:
            continue
        # Among a maze's passages, the tunnels are numbered after the opened walls.
        takes_a_tunnel = solution.edges.max() >= len(maze.opened)
        if takes_a_tunnel or not needs_tunnel:
            return maze, solution
