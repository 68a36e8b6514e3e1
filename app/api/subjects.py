"""What the public functions take in place of a maze."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any, Protocol, Union

from numpy.typing import NDArray

from mazesmith.core.maze import Maze
from mazesmith.core.messages import as_keyword, spelt
from mazesmith.core.network import Network
from mazesmith.core.options import kinds
from mazesmith.export.solid.model import Solid
from mazesmith.mazes.loading import load_any
from mazesmith.readers.puzzle import ReadingOptions

if TYPE_CHECKING:
    from PIL.Image import Image


class NetworkxGraph(Protocol):
    @property
    def adj(self) -> Any: ...


AnyMaze = Union[Maze, Solid, NDArray[Any], list[Any], "Image"]
AnyGraph = Network | Mapping[Any, Any] | NetworkxGraph
AnyFile = str | os.PathLike[str] | IO[Any]

_AS_IT_SAYS = ReadingOptions()


def opened(
    item: object, start: object = None, goal: object = None, reading: ReadingOptions = _AS_IT_SAYS
) -> Maze | Network:
    if isinstance(item, str | os.PathLike):
        item = kinds.parse_option("path", kinds.FILE, item)
    return load_any(item.maze if isinstance(item, Solid) else item, reading, start, goal)


def opened_aloud(item: object, start: object = None, goal: object = None) -> Maze | Network:
    """For a function that does not return what it read, so that its guesses must be warnings."""
    subject = opened(item, start, goal)
    warn(() if isinstance(item, Maze | Solid | Network) else subject.notes, depth=2)
    return subject


def warn(notes: Iterable[str], depth: int = 1) -> None:
    """`depth` counts the calls from the public function to here."""
    for note in dict.fromkeys(notes):
        warnings.warn(spelt(note, as_keyword), stacklevel=depth + 2)
