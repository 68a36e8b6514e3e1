"""What the public functions take in place of a maze, and how they pass on notes."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any, Protocol, Union

from numpy.typing import NDArray

from mazesmith.core.errors import OptionError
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
    """A networkx graph, described so that networkx need not be imported."""

    @property
    def adj(self) -> Any: ...


AnyMaze = Union[Maze, Solid, NDArray[Any], list[Any], "Image"]
AnyGraph = Network | Mapping[Any, Any] | NetworkxGraph
AnyFile = str | os.PathLike[str] | IO[Any]

_USUAL_READING = ReadingOptions()


def source_or_alias(source: object, options: dict[str, Any], alias: str) -> object:
    """Return `source`, or the value of its other keyword, which is taken out of `options`."""
    if alias not in options:
        return source
    if source is not None:
        raise OptionError(f"`{alias}` is another name for `source`. Give only one.")
    return options.pop(alias)


def as_source(item: object) -> object:
    """Return the item as the readers take it: a file's name as a Path, and a solid as its maze."""
    if isinstance(item, str | os.PathLike):
        return kinds.parse_option("path", kinds.FILE, item)
    return item.maze if isinstance(item, Solid) else item


def is_open(item: object) -> bool:
    """Tell whether the item needs no reading, so that its notes are no news to the caller."""
    return isinstance(item, Maze | Solid | Network)


def open_and_warn(
    item: object, start: Any = None, goal: Any = None, reading: ReadingOptions = _USUAL_READING
) -> Maze | Network:
    """Open a maze or a graph for a function that does not return it, and warn of any guesses."""
    subject = load_any(as_source(item), reading, start, goal)
    if not is_open(item):
        warn(subject.notes, depth=2)
    return subject


def warn(notes: Iterable[str], depth: int = 1) -> None:
    """Give each note as a warning. `depth` counts the calls from the public function to here."""
    for note in dict.fromkeys(notes):
        warnings.warn(spelt(note, as_keyword), stacklevel=depth + 2)
