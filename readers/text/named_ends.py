"""Reading a start or goal from the text around a maze."""

import re
from dataclasses import replace

from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.text.dicts import KEYS

_NAMED_END = re.compile(rf"(?i)\b(?:{'|'.join(KEYS['start'] + KEYS['goal'])})\w*[^\w\n]+\d+[, ]+\d")
_ASSIGNED = r"(?i)\b(?:{})\s*=\s*[(\[{{]\s*(\d{{1,9}})\s*,\s*(\d{{1,9}})\s*[)\]}}]"


def with_named_ends(puzzle: Puzzle, text: str, name: str) -> Puzzle:
    """Take the ends from code such as `start = [0, 4]`, but not prose, which may count from 1."""
    maze = puzzle.subject
    if puzzle.queries or not any(puzzle.guesses) or not isinstance(maze, Maze):
        return puzzle
    if not (mentions := len(_NAMED_END.findall(text))):
        return puzzle
    start, goal = (
        _assigned(text, end, maze) if guess else None
        for end, guess in zip(("start", "goal"), puzzle.guesses, strict=True)
    )
    if mentions == bool(start) + bool(goal):
        return replace(puzzle, named=(start, goal))
    return puzzle.noted(
        Message("A start or goal that {} names is not read. Give --start and --goal.", name)
    )


def _assigned(text: str, end: str, maze: Maze) -> Position | None:
    """The position assigned to this end, if there is exactly one and it is an open cell."""
    found = re.findall(_ASSIGNED.format("|".join(KEYS[end])), text)
    if len(found) != 1:
        return None
    row, column = map(int, found[0])
    is_open = (maze.layout.positions == (row, column)).all(axis=1)
    if maze.blocks is not None:
        is_open &= ~maze.blocks.ravel()
    return (row, column) if is_open.any() else None
