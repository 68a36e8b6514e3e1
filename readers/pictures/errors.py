"""The refusals after which another reading of the same picture is worth trying."""

from mazesmith.core.errors import InputError


class UnsureError(InputError):
    """This reading can't be trusted, though another may."""


class OneEndError(UnsureError):
    """The maze is plain to see, but for one of its ends."""
