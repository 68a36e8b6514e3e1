"""Turning the cures of an `UnfitError` into advice that has been tried.

Each cure is tried as the user would follow it: the same request, with that one value changed. A
length that is not enough is moved further, in steps that double and then halve. If the change only
brings another refusal, that one's cure is added to it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import MazeError, OptionError
from mazesmith.core.messages import Message, listed

Changes = dict[str, Any]
# It raises whatever the request would with these changes. Unless it is to be thorough, it may stop
# short of the slow work of building a mesh.
Attempt = Callable[[Changes, bool], object]

_STEP = 1.03  # the factor between two lengths that are tried
_MOST_STEPS = 128  # which is about forty times as long
_MOST_THOROUGH_TRIES = 4
_MOST_AT_ONCE = 3  # changes in one piece of advice
_MOST_OFFERED = 3  # pieces of advice


class AdvisedError(OptionError):
    """A refusal, with the changes that were found to work."""

    ways: tuple[list[Cure], ...] = ()  # each is enough by itself


def advised(error: UnfitError, attempt: Attempt, always: Sequence[Cure] = ()) -> OptionError:
    """Return the error with those of its cures that work, and their values.

    Each piece of advice ends with the cures of `always`, which `attempt` takes as given.
    """
    offers: dict[str, list[Cure]] = {}
    for cure in error.cures:
        if cure.option in offers or len(offers) == _MOST_OFFERED:
            continue
        # Other words make another request, which may need more. A size is first tried alone.
        if cures := _working([], cure, attempt, most=_MOST_AT_ONCE if cure.instead_of else 1):
            offers[cure.option] = cures
    for cure in error.cures:
        if not offers and (cures := _working([], cure, attempt, _MOST_AT_ONCE)):
            offers[cure.option] = cures
    if not offers:
        return error
    ways = tuple([*cures, *always] for cures in offers.values())
    first, *others = (listed([cure.in_words for cure in cures], "and") for cures in ways)
    message = Message("{} Give {}", error.cause, first)
    for other in others:
        message = Message("{}; or {}", message, other)
    refusal = AdvisedError.about("{}.", message)
    refusal.ways = ways
    return refusal


def _working(before: list[Cure], cure: Cure, attempt: Attempt, most: int) -> list[Cure] | None:
    """Return the cures `before`, this one with a value that works, and any more that it needs."""
    for tried in _values_to_try(before, cure, attempt):
        cures = [*before, tried]
        error = _error_with(cures, attempt, is_thorough=True)
        if error is None:
            return cures
        if not isinstance(error, UnfitError) or _is_still_wanting(error, tried):
            continue
        changed = {option for done in cures for option in done.changes}
        for further in error.cures if len(cures) < most else ():
            if further.option not in changed and (found := _working(cures, further, attempt, most)):
                return found
        return None
    return None


def _values_to_try(before: list[Cure], cure: Cure, attempt: Attempt) -> Iterator[Cure]:
    """Yield the nearest value of a cure that is enough for a quick attempt, and a few beyond."""
    if not cure.direction:
        yield cure
        return

    def at(steps: int) -> Cure:
        return cure.times(_STEP**steps)

    def is_wanting(steps: int) -> bool:
        return _is_still_wanting(_error_with([*before, at(steps)], attempt, False), cure)

    too_few, enough = -1, 0
    while is_wanting(enough):
        if enough == _MOST_STEPS or at(enough).value < cure.least:
            return
        too_few, enough = enough, max(2 * enough, 2)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if is_wanting(middle):
            too_few = middle
        else:
            enough = middle
    for extra in range(_MOST_THOROUGH_TRIES):
        further = at(enough + extra**2)
        if further.value >= cure.least:
            yield further


def _error_with(cures: list[Cure], attempt: Attempt, is_thorough: bool) -> MazeError | None:
    changes: Changes = {}
    for cure in cures:
        changes |= cure.changes
    try:
        attempt(changes, is_thorough)
    except MazeError as error:
        return error
    return None


def _is_still_wanting(error: MazeError | None, cure: Cure) -> bool:
    """Tell whether an error asks for more of the same cure."""
    if not isinstance(error, UnfitError) or not cure.direction:
        return False
    return any(
        (other.option, other.direction) == (cure.option, cure.direction) for other in error.cures
    )
