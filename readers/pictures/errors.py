"""The refusals after which another reading of the same picture is worth trying."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mazesmith.core.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image


class UnsureError(InputError):
    """This reading can't be trusted, though another may."""

    # If a maze was found: a function that draws what was understood on a picture, and that picture.
    painter: Callable[["Image"], "Image"] | None = None
    picture: "Image | None" = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.message,)  # a worker's caller has no use for the reading


class PlainMazeError(UnsureError):
    """The maze is plain to see, so no other view is tried, but its way can't be trusted."""


class OneEndError(PlainMazeError):
    """One of its ends can't be made out."""


class ManyDoorsError(PlainMazeError):
    """Nothing tells which of its few doors are the ends."""
