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
    if command != BOOK:
        return maker(command).options
    options = OptionSet()
    options.options, options.hidden = dict(BOOK_OPTIONS.options), {"jobs"}
    return options.amend("cover", kind=kinds.SWITCH, summary="The back, the spine and the front.")


class Settled(NamedTuple):
    """The page keeps every choice. One that can't stand is set aside until it can."""

    options: OptionSet
    kept: dict[str, Any]  # parsed
    aside: dict[str, str]  # why each of the others does not apply

    @classmethod
    def of(cls, options: OptionSet, typed: Values) -> "Settled":
        """`typed` is in the order of choosing. Of two that exclude each other, the newer wins."""
        parsed = options.parse(typed)
        order = [name for name in typed if name in parsed]
        kept, aside = {name: parsed[name] for name in order}, {}
        while breaches := options.breaches(kept):
            # An option that lacks what it needs must not first push out another.
            first = min(breaches, key=lambda it: it.rule.sort == "excludes")
            loser = min(_parties(first), key=order.index)
            aside[loser] = _reason(first, loser)
            del kept[loser]
        for name in reversed(aside.copy()):
            if not options.breaches(kept | {name: parsed[name]}):
                kept[name] = parsed[name]
                del aside[name]
        return cls(options, kept, aside)

    def obstacle(self, name: str, value: object) -> str | None:
        """Why this value can't be chosen now. An option may push out those that it excludes."""
        for it in self.options.breaches(self.kept | {name: value}):
            if _parties(it)[-1] == name:
                return _reason(it, name)
        return None


def _parties(breach: Breach) -> list[str]:
    """The option whose rule is broken, and then any that it excludes."""
    return [breach.option, *(it.name for it in breach.others if breach.rule.sort == "excludes")]


def _reason(breach: Breach, loser: str) -> str:
    others = [Named(it.name, it.value) for it in breach.others]
    if breach.rule.sort in ("excludes", "idle"):
        return Message("Not with {}", others[0] if loser == breach.option else Named(breach.option))
    return Message("Needs {}", listed(others)) if breach.rule.why == GOES_WITH else breach.message
