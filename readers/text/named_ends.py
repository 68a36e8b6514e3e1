"""Reading a start or goal from the text around a maze."""

import re
from dataclasses import replace

from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.text.dicts import KEYS

# Any word for an end before two numbers, as in "Start: 1, 5".
_MENTION = re.compile(rf"(?i)\b(?:{'|'.join(KEYS['start'] + KEYS['goal'])})\w*[^\w\n]+\d+[, ]+\d")
# What follows a name in code such as `start = [0, 4]`.
_ASSIGNED_PAIR = r"\s*=\s*[(\[{]\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[)\]}]"


def with_named_ends(puzzle: Puzzle, text: str, name: str) -> Puzzle:
    """Take the ends from code such as `start = [0, 4]`, but not prose, which may count from 1."""
    maze = puzzle.subject
    if puzzle.queries or not any(puzzle.guesses) or not isinstance(maze, Maze):
        return puzzle
    mentions = len(_MENTION.findall(text))
    if not mentions:
        return puzzle
    start_guess, goal_guess = puzzle.guesses
    start = _assigned_position(text, "start", maze) if start_guess else None
    goal = _assigned_position(text, "goal", maze) if goal_guess else None
    understood = [end for end in (start, goal) if end is not None]
    if len(understood) == mentions:
        return replace(puzzle, named=(start, goal))
    return puzzle.noted(
        Message("A start or goal that {} names is not read. Give --start and --goal.", name)
    )


def _assigned_position(text: str, end: str, maze: Maze) -> Position | None:
    """Find the position assigned to this end, if there is exactly one and it is an open cell."""
    names = "|".join(KEYS[end])
    found = re.findall(rf"(?i)\b(?:{names}){_ASSIGNED_PAIR}", text)
    if len(found) != 1:
        return None
    row, column = map(int, found[0])
    is_open = (maze.layout.positions == (row, column)).all(axis=1)
    if maze.blocks is not None:
        is_open &= ~maze.blocks.ravel()
    return (row, column) if is_open.any() else None
