"""Where the carver stood, worked out again from the order in which passages were opened."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.steps import Film, Replay, Step, frame_of, last_of_each_frame


class _Move(NamedTuple):
    """The carver's arrival at a cell."""

    cell: int
    depth: int = 0  # of the stack after it; 0 if the carver keeps none
    backing_up: bool = False


def carving_steps(maze: Maze) -> Replay:
    """Return every step that the maze's carver took."""
    return _replay(_moves(maze))


def carving_film(maze: Maze) -> Film:
    """Return the steps that an animation of the carving shows, and when each passage opens."""
    moves = _moves(maze)
    forward_moves = np.flatnonzero([not move.backing_up for move in moves])
    opening_moves = forward_moves[1:]  # the first only enters the maze
    frames = last_of_each_frame(_replay(moves), len(moves), len(moves))
    holder = "stack" if moves[0].depth else None
    return Film(holder, frames, frame_of(opening_moves, len(moves)))


def _replay(moves: list[_Move]) -> Replay:
    """Yield for each move a function that makes its step, with the stack as it then stands."""
    stack: list[int] = []
    for cell, depth, backing_up in moves:
        if depth:
            del stack[depth - 1 :]
            stack.append(cell)
        else:
            stack.clear()
        yield lambda: Step(cell, tuple(stack), backing_up=backing_up)


def _moves(maze: Maze) -> list[_Move]:
    """List the carver's moves: one to the first cell, one through each passage, and any back."""
    if not maze.traits.is_carved:
        raise OptionError.about(
            "This maze was read, not carved, so only --animate=solve can show it."
        )
    passages = maze.passages[: len(maze.opened)].tolist()  # without the tunnels
    if not passages:
        return [_Move(0)]
    if len(passages) == 1:
        return [_Move(cell) for cell in passages[0]]

    # It began at an end of the first passage: likelier the one that the second does not touch.
    origins = sorted(passages[0], key=lambda cell: cell in passages[1])
    for origin in origins:
        if moves := _backtracker_moves(maze, passages, origin):
            return moves
    return _stackless_moves(passages, origins[0])


def _stackless_moves(passages: list[list[int]], origin: int) -> list[_Move]:
    """List the moves of a carver that jumps to the new end of each passage in turn."""
    moves = [_Move(origin)]
    reached = {origin}
    for a, b in passages:
        moves.append(_Move(b if a in reached else a))
        reached.update((a, b))
    return moves


def _backtracker_moves(maze: Maze, passages: list[list[int]], origin: int) -> list[_Move] | None:
    """List the moves of a backtracker that opens these passages, or return None if none would."""
    moves = [_Move(origin, depth=1)]
    stack = [origin]
    reached = {origin}

    def back_up_to(cells: list[int]) -> bool:
        """Pop the stack until one of the cells is on top. Say whether a backtracker would have."""
        while stack[-1] not in cells:
            is_stuck = reached.issuperset(maze.layout.graph.neighbours_of(stack.pop()))
            if not is_stuck or not stack:
                return False
            moves.append(_Move(stack[-1], len(stack), backing_up=True))
        return True

    tree, loops = passages[: maze.cells - 1], passages[maze.cells - 1 :]
    for a, b in tree:
        if not back_up_to([a, b]):
            return None
        cell = b if stack[-1] == a else a
        stack.append(cell)
        reached.add(cell)
        moves.append(_Move(cell, len(stack)))
    if not back_up_to([origin]):
        return None
    return moves + [_Move(cell) for _, cell in loops]  # braiding opened these afterwards
