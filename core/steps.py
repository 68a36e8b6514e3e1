"""The steps of a search or of a carving, and those of them that an animation shows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from mazesmith.core.arrays import Ints

MOST_FRAMES = 100


@dataclass(frozen=True)
class Step:
    """The cell or node that was taken, and the queue or stack after it."""

    cell: Any
    waiting: tuple[Any, ...] = ()  # a queue from its front, or a stack from its bottom
    costs: tuple[float, ...] | None = None  # by which a priority queue is ordered
    backing_up: bool = False  # a carver has come back to this cell


# Copying a long queue at every step would take too long, so a step is made only if it is wanted.
# That must be before the next one is asked for.
Replay = Iterable[Callable[[], Step]]


class Film(NamedTuple):
    """For each frame of an animation, the last step in it."""

    holder: str | None  # "queue", "stack" or "priority_queue"
    frames: list[Step]
    opens: Ints | None = None  # of a carving: the frame in which each passage is opened


def frame_of(step: Any, pace: int) -> Any:
    """Return the frame of a step or of an array of them, if `pace` steps fill the animation."""
    return step * min(MOST_FRAMES, pace) // pace


def last_of_each_frame(replay: Replay, count: int, pace: int) -> list[Step]:
    """Keep those of `count` steps that end a frame."""
    return [
        step()
        for at, step in enumerate(replay)
        if at == count - 1 or frame_of(at, pace) < frame_of(at + 1, pace)
    ]
