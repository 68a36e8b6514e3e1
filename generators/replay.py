"""Where the carver stood, worked out again from the order in which passages were opened."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.steps import Film, Replay, Step, frame_of, last_of_each_frame


class _Move(NamedTuple):
    cell: int
    depth: int = 0  # of the stack after it
    backing_up: bool = False


def carving_steps(maze: Maze) -> Replay:
    return _replayed(_moves(maze))


def carving_film(maze: Maze) -> Film:
    moves = _moves(maze)
    opens = np.flatnonzero([not it.backing_up for it in moves])[1:]
    frames = last_of_each_frame(_replayed(moves), len(moves), len(moves))
    return Film("stack" if moves[0].depth else None, frames, frame_of(opens, len(moves)))


def _replayed(moves: list[_Move]) -> Replay:
    trail: list[int] = []
    for cell, depth, backing_up in moves:
        trail[max(depth - 1, 0) :] = [cell] * bool(depth)
        yield lambda: Step(cell, tuple(trail), backing_up=backing_up)


def _moves(maze: Maze) -> list[_Move]:
    """One to the first cell, one through each passage, and any back."""
    if not maze.traits.is_carved:
        raise OptionError.about(
            "This maze was read, not carved, so only --animate=solve can show it."
        )
    passages = maze.passages[: len(maze.opened)].tolist()
    if len(passages) < 2:
        return [_Move(it) for it in (passages or [[0]])[0]]
    likely = sorted(passages[0], key=lambda it: it in passages[1])
    if moves := _with_a_stack(maze, passages, likely[0]) or _with_a_stack(
        maze, passages, likely[1]
    ):
        return moves
    moves, reached = [_Move(likely[0])], {likely[0]}
    for pair in passages:
        moves.append(_Move(pair[pair[0] in reached]))
        reached.update(pair)
    return moves


def _with_a_stack(maze: Maze, passages: list[list[int]], first: int) -> list[_Move] | None:
    """None unless it carves as a backtracker does, and backs up only from where it is stuck."""
    moves, trail, reached = [_Move(first, 1)], [first], {first}
    for pair in (*passages[: maze.cells - 1], trail[:1]):
        while trail[-1] not in pair:
            if len(trail) == 1 or not reached.issuperset(
                maze.layout.graph.neighbours_of(trail.pop())
            ):
                return None
            moves.append(_Move(trail[-1], len(trail), backing_up=True))
        if len(pair) == 2:
            trail.append(sum(pair) - trail[-1])
            reached.add(trail[-1])
            moves.append(_Move(trail[-1], len(trail)))
    return moves + [_Move(it[1]) for it in passages[maze.cells - 1 :]]
