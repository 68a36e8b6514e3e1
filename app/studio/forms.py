"""The commands that the studio has a form for, and which of a form's options apply."""

from functools import cache
from typing import Any, NamedTuple

from mazesmith.books.options import BOOK_OPTIONS
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.options import OptionSet, Values, kinds
from mazesmith.core.options.rules import GOES_WITH, Breach
from mazesmith.recipes.makers import maker, maker_names

BOOK = "book"


def commands() -> list[str]:
    return [*maker_names(), BOOK]


@cache
def options_of(command: str) -> OptionSet:
    """Return the options in a command's form. A book's has no jobs, and its cover is a switch."""
    if command != BOOK:
        return maker(command).options
    options = OptionSet()
    options.options = dict(BOOK_OPTIONS.options)
    options.hidden = {"jobs"}
    return options.amend("cover", kind=kinds.SWITCH, summary="The back, the spine and the front.")


class Choices(NamedTuple):
    """The choices in a form, parted into those that apply and those that break a rule.

    The page keeps every choice. One that can't stand is only set aside until it can.
    """

    options: OptionSet
    kept: dict[str, Any]  # parsed
    aside: dict[str, str]  # why each of the others does not apply

    @classmethod
    def settle(cls, options: OptionSet, typed: Values) -> "Choices":
        """Set choices aside until no rule is broken. Of two that clash, the newer wins.

        `typed` is in the order of choosing.
        """
        parsed = options.parse(typed)
        oldest_first = [name for name in typed if name in parsed]
        kept = {name: parsed[name] for name in oldest_first}
        aside = {}
        while breaches := options.breaches(kept):
            # An option that lacks what it needs must not first push out another.
            others = [breach for breach in breaches if not _is_exclusion(breach)]
            breach = others[0] if others else breaches[0]
            loser = min(_parties(breach), key=oldest_first.index)
            aside[loser] = _reason(breach, loser)
            del kept[loser]
        # A choice may have lost to one that was itself set aside later.
        for name in reversed(list(aside)):
            if not options.breaches(kept | {name: parsed[name]}):
                kept[name] = parsed[name]
                del aside[name]
        return cls(options, kept, aside)

    def obstacle(self, name: str, value: object) -> str | None:
        """Say why an option can't be given this value, if so.

        It is no obstacle that the option excludes others, since it would push those out.
        """
        for breach in self.options.breaches(self.kept | {name: value}):
            if _parties(breach)[-1] == name:
                return _reason(breach, name)
        return None


def _is_exclusion(breach: Breach) -> bool:
    return breach.rule.sort == "excludes"


def _parties(breach: Breach) -> list[str]:
    """List the option whose rule is broken, and then any that it excludes."""
    parties = [breach.option]
    if _is_exclusion(breach):
        parties += [other.name for other in breach.others]
    return parties


def _reason(breach: Breach, loser: str) -> str:
    """Say in a few words why `loser`, one of the parties to a breach, does not apply."""
    others = [Named(other.name, other.value) for other in breach.others]
    if breach.rule.sort in ("excludes", "idle"):
        winner = others[0] if loser == breach.option else Named(breach.option)
        return Message("Not with {}", winner)
    if breach.rule.why == GOES_WITH:
        return Message("Needs {}", listed(others))
    return breach.message
