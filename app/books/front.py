"""The pages before a book's first puzzle, and the small mazes that are drawn on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from mazesmith.books.chapters import BookRecipe
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.book import titles
from mazesmith.export.drawing.book.figures import book_figures
from mazesmith.export.drawing.book.pages import Pages
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look
from mazesmith.mazes.carving import new_maze
from mazesmith.mazes.solving import solve_maze
from mazesmith.recipes.recipe import MazeRecipe

_ABOVE_THE_NOTICE = 0.62  # of the page, for the rules of a book for adults


@dataclass(frozen=True)
class Front:
    book: BookRecipe

    @property
    def is_for_children(self) -> bool:
        return all(it.look.style.age not in (None, "adult") for it in self.book.chapters)

    @property
    def has_rules_page(self) -> bool:
        return self.is_for_children or "stairs" in self._topics

    @property
    def has_owner_page(self) -> bool:
        options = self.book.options
        return bool((options.belongs_to or self.is_for_children) and options.say("belongs_to"))

    @property
    def page_count(self) -> int:
        return 2 + self.has_owner_page + self.has_rules_page

    def subtitle(self, levels: Sequence[str | None]) -> str:
        say, total = self.book.options.say, sum(it.size for it in self.book.chapters)
        puzzles = say("puzzles", count=total) if total > 1 else say("puzzle")
        printed = [name for it in levels if it and (name := say(it))]
        if printed[:1] != printed[-1:]:
            puzzles = say("levels", puzzles=puzzles, first=printed[0], last=printed[-1])
        return self.book.options.subtitle or puzzles

    def pages(self, pages: Pages, levels: Sequence[str | None]) -> list[Drawing]:
        options, say, room = self.book.options, self.book.options.say, titles.ornament_room(pages)
        lines = (self.subtitle(levels), options.author or "")
        front = [titles.title_page(pages, options.name, lines, self._ornament(room, 0))]
        notice = (options.notice or say("made_with", seed=self.book.seed)).strip().splitlines()
        is_plain = len(self._topics) == 1
        told = [say("instruction")] * (is_plain and not self.is_for_children)
        front.append(titles.notice_page(pages, 2, [*told, say("answers_at_back"), "", *notice]))
        if self.has_owner_page:
            front.append(titles.owner_page(pages, 3, self._ornament((room[0], 0.9 * room[1]), 1)))
        if self.has_rules_page:
            rules = list(self._rules(titles.rule_room(pages, len(self._topics), 1)))
            front.append(titles.with_rules(pages.blank_page(), pages, len(front) + 1, rules))
        elif not is_plain:
            rules = list(self._rules(titles.rule_room(pages, len(self._topics), _ABOVE_THE_NOTICE)))
            front[1] = titles.with_rules(front[1], pages, 2, rules)
        return front

    @property
    def _topics(self) -> list[str]:
        mazes = [it.maze for it in self.book.chapters]
        has = {"instruction": True, "bridges": any(it.texture.weave for it in mazes)}
        has["stairs"] = any(it.stack.count > 1 for it in mazes)
        return [it for it in has if has[it]]

    def _figure(self, maze: Maze, room: Point, is_solved: bool = False, **looks: Any) -> Drawing:
        first = self.book.chapters[0].look
        colours = {name: getattr(self.book.style, name) for name in ("wall_colour", "background")}
        look = Look(sheet=first.sheet).changed(**colours, **looks, level_per_page=False)
        look = look.changed(solution_colour=first.style.solution_colour)
        drawn = book_figures(maze, look, room, solve_maze(maze) if is_solved else None)[0]
        return replace(drawn, notes=())

    def _ornament(self, room: Point, place: int) -> Drawing:
        """A round maze; or in a book with artwork, some of that."""
        chapter = self.book.chapters[0]
        shape = chapter.shapes[-1 - place] if chapter.shapes else chapter.maze.shape.values()
        cells: dict[str, Any] = {"layout": "polar", "rings": 5 if self.is_for_children else 8}
        if artwork := shape.get("artwork"):
            cells = {"artwork": artwork, "grid": (16, 16), "encoding": chapter.maze.shape.encoding}
        maze = new_maze(MazeRecipe().changed(seed=self.book.seed + place, **cells))
        return self._figure(
            maze, room, style="rounded", marks="none", age="6-8" if artwork else None
        )

    def _rules(self, room: Point) -> Iterator[tuple[str, Drawing]]:
        examples: dict[str, dict[str, Any]] = {
            "instruction": {"grid": (6, 3), "start": "left", "goal": "right"},
            "bridges": {"grid": (6, 3), "start": "left", "goal": "right", "weave": 1.0},
            "stairs": {"grid": (4, 3), "levels": 2, "stairs": 0.0},
        }
        if len(self._topics) == 1:
            examples["instruction"] = {"grid": (4, 4)}
        for topic in self._topics:
            mazes = (new_maze(MazeRecipe().changed(seed=it, **examples[topic])) for it in count(1))
            maze = next(it for it in mazes if _shows(it, topic))
            looks = {"marks": "words", "style": "rounded"} if topic == "instruction" else {}
            yield self.book.options.say(topic), self._figure(maze, room, True, **looks)


def _shows(maze: Maze, topic: str) -> bool:
    """Whether its solution winds a little, and goes under a bridge if that is the topic."""
    edges = solve_maze(maze).edges
    return 9 <= len(edges) <= 13 and (topic != "bridges" or edges.max() >= len(maze.opened))
