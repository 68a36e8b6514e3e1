"""The error for sizes that don't go together, and the changes that may cure it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named, listed

MORE, LESS = 1, -1


class Cure(NamedTuple):
    """A change of one option that may make a request work. It has not been tried."""

    option: str
    value: Any  # the first to try, or None to leave the option out
    direction: int = 0  # MORE or LESS, for a length that may have to go further
    instead_of: str | None = None  # an option whose value moves to this one
    least: float = 0.0  # under which a length would be no help

    @classmethod
    def at_least(cls, option: str, mm: float) -> Self:
        return cls(option, _rounded(mm, MORE), MORE)

    @classmethod
    def at_most(cls, option: str, mm: float, least: float = 0.0) -> Self:
        return cls(option, _rounded(mm, LESS), LESS, least=least)

    def times(self, factor: float) -> Self:
        """Go further in the cure's direction, by this factor."""
        return self._replace(value=_rounded(self.value * factor**self.direction, self.direction))

    @property
    def changes(self) -> dict[str, Any]:
        """The values to give. None leaves an option out."""
        if self.instead_of:
            return {self.option: self.value, self.instead_of: None}
        return {self.option: self.value}

    @property
    def named(self) -> Named | None:
        """The option with its value, if the cure is no more than to give that."""
        if self.value is None or self.instead_of:
            return None
        return Named(self.option, f"{self.value:g}" if self.direction else str(self.value))

    @property
    def in_words(self) -> Message:
        """The cure with its value, to follow the word "Give"."""
        option = Named(self.option)
        if self.instead_of:
            return Message("the words as {} instead of {}", option, Named(self.instead_of))
        if self.value is None:
            return Message("no {}", option)
        further = {MORE: " or more", LESS: " or less", 0: ""}[self.direction]
        return Message("{}{}", self.named, further)

    @property
    def in_general(self) -> Message:
        """The cure without its value, which is all that can be said until it has been tried."""
        if self.instead_of or self.value is None:
            return self.in_words
        kind = {MORE: "a larger", LESS: "a smaller", 0: "another"}[self.direction]
        return Message("{} {}", kind, Named(self.option))


def _rounded(mm: float, direction: int) -> float:
    """Round a length up or down, to as few digits as anyone would type."""
    per_mm = 1 if mm >= 15 else 10 if mm >= 2 else 100
    return direction * math.ceil(direction * mm * per_mm - 1e-6) / per_mm


class UnfitError(OptionError):
    """The sizes that were given don't go together, or leave no room for a puzzle.

    Its message names no value. `app/advice.py` tries the cures, and names those that work.
    """

    cause: str = ""
    cures: tuple[Cure, ...] = ()

    @classmethod
    def because(cls, cause: str, cures: Sequence[Cure]) -> Self:
        """Make the error from a sentence and its cures, the likeliest first."""
        general = dict.fromkeys(cure.in_general for cure in cures)
        error = cls.about("{} Give {}.", cause, listed(general)) if general else cls(cause)
        error.cause, error.cures = cause, tuple(cures)
        return error


class TooFewCellsError(OptionError):
    """A layout has too few cells for its shape, its words or its room."""
