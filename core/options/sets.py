"""The options that one command or function takes, and all that is worked out from their rules."""

from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any, Self

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.options.groups import Option, Options
from mazesmith.core.options.kinds import parse_option
from mazesmith.core.options.rules import Breach, Rule, Values, is_set

_PLAINEST_FIRST = ("refused", "excludes", "needs", "idle")


class OptionSet:
    def __init__(self, *groups: type[Options]) -> None:
        self.options: dict[str, Option] = {}
        self.hidden: set[str] = set()  # taken, but left out of help, forms and defaults
        for group in groups:
            for name, declared in group.declared().items():
                self.options.setdefault(name, declared)

    def amend(self, name: str, *more_rules: Rule, **changes: Any) -> Self:
        """Change an option for this set alone."""
        changed = self.options[name]._replace(**changes)
        self.options[name] = changed._replace(rules=(*more_rules, *changed.rules))
        return self

    @property
    def shown(self) -> list[Option]:
        return [it for it in self.options.values() if it.name not in self.hidden]

    def read(self, typed: Values) -> dict[str, Any]:
        """Parse text or Python values, and check that they go together."""
        self.check(values := self.parse(typed))
        return values

    def parse(self, typed: Values) -> dict[str, Any]:
        """None and False mean that an option is not given."""
        self.refuse_unknown(typed)
        return {
            name: parse_option(name, it.kind, typed[name])
            for name, it in self.options.items()
            if is_set(typed.get(name))
        }

    def refuse_unknown(self, names: Iterable[str], also: Iterable[str] = ()) -> None:
        known = [*also, *self.options]
        for name in names:
            if name not in known:
                advice = suggest(name, known).strip() or f"The options are {', '.join(known)}."
                raise OptionError(f"There is no option {name!r} here. {advice}")

    def check(self, given: Values) -> None:
        if breaches := [it for it in self.breaches(given) if it.rule.sort != "idle"]:
            raise OptionError(breaches[0].message)

    def breaches(self, given: Values) -> list[Breach]:
        values = {name: given.get(name, it.default) for name, it in self.options.items()}
        found = (
            it.breach(name, given, values) for name in given for it in self.options[name].rules
        )
        return sorted(filter(None, found), key=lambda it: _PLAINEST_FIRST.index(it.rule.sort))

    def overruled(self, defaults: Values, own: Values) -> set[str]:
        """The defaults that are excluded by one of the own values, or that exclude one."""
        beaten: set[str] = set()
        for name in defaults:
            for other in own:
                for it in self.breaches({name: defaults[name], other: own[other]}):
                    beaten |= {name} if it.rule.sort == "excludes" else set()
        return beaten

    def inherited(self, defaults: Values, own: Values) -> list[str]:
        """The defaults that mean something beside the own values."""
        dropped = self.hidden | set(own) | self.overruled(defaults, own)
        while True:
            kept = {name: it for name, it in defaults.items() if name not in dropped}
            found = [it for it in self.breaches({**kept, **own}) if it.option in kept]
            idle = [it.option for it in found if it.rule.sort != "excludes"]
            # Two defaults that would give different mazes are left to be refused.
            outranked = [
                it.others[0].name
                for it in found
                if it.rule.sort == "excludes" and self.options[it.option].bears_on
            ]
            if not (losers := idle + outranked):
                return list(kept)
            dropped.add(losers[0])

    def choices(self, name: str) -> list[str]:
        """The names that the option may have here."""
        return [
            choice
            for choice in self.options[name].kind.choices
            if all(it.rule.sort != "refused" for it in self.breaches({name: choice}))
        ]

    def help(self, name: str) -> str:
        declared, choices = self.options[name], ", ".join(self.choices(name))
        default = declared.usual or declared.default_text
        words = (choices and f"One of: {choices}.", default and f"Default: {default}.")
        return " ".join(filter(None, (declared.summary, *words)))

    def files(self, typed: Values) -> list[Path]:
        """The files that these values would read."""
        named = (typed.get(name) for name, it in self.options.items() if it.kind.is_file)
        return [Path(it) for it in named if isinstance(it, str | PurePath) and "\0" not in str(it)]
