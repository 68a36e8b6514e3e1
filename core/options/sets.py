"""The options that one command or function takes, and all that is worked out from their rules."""

from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any, Self

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.options.groups import Option, Options
from mazesmith.core.options.kinds import parse_option
from mazesmith.core.options.rules import Breach, Rule, Values, is_set

# Only one broken rule is reported, so the sort that is easiest to act on comes first.
_REPORTING_ORDER = ("refused", "excludes", "needs", "idle")


class OptionSet:
    """The options of one command: those of its groups. Of two with one name, the first counts.

    Its methods take values at two stages. `typed` values are text or Python values, as the user
    gave them. All others have been through `parse`.
    """

    def __init__(self, *groups: type[Options]) -> None:
        self.options: dict[str, Option] = {}
        self.hidden: set[str] = set()  # taken, but left out of help, forms and defaults
        for group in groups:
            for name, declared in group.declared().items():
                self.options.setdefault(name, declared)

    def amend(self, name: str, *more_rules: Rule, **changes: Any) -> Self:
        """Add rules to an option, or change fields of its `Option`, for this set alone."""
        changed = self.options[name]._replace(**changes)
        self.options[name] = changed._replace(rules=more_rules + changed.rules)
        return self

    @property
    def shown(self) -> list[Option]:
        """The options that help and the studio list."""
        return [option for option in self.options.values() if option.name not in self.hidden]

    def read(self, typed: Values) -> dict[str, Any]:
        """Parse text or Python values, and check that they go together."""
        values = self.parse(typed)
        self.check(values)
        return values

    def parse(self, typed: Values) -> dict[str, Any]:
        """Parse each value by its kind. None and False count as not given, and are left out."""
        self.refuse_unknown(typed)
        return {
            name: parse_option(name, option.kind, typed[name])
            for name, option in self.options.items()
            if is_set(typed.get(name))
        }

    def refuse_unknown(self, names: Iterable[str], also: Iterable[str] = ()) -> None:
        """Refuse any name that is neither an option nor in `also`."""
        known = [*also, *self.options]
        unknown = [name for name in names if name not in known]
        if unknown:
            advice = suggest(unknown[0], known).strip() or f"The options are {', '.join(known)}."
            raise OptionError(f"There is no option {unknown[0]!r} here. {advice}")

    def check(self, given: Values) -> None:
        """Refuse values that break a rule. An idle option is no error."""
        errors = [breach for breach in self.breaches(given) if breach.rule.sort != "idle"]
        if errors:
            raise OptionError(errors[0].message)

    def breaches(self, given: Values) -> list[Breach]:
        """Find every rule that these values break, with the one to report first."""
        values = {name: given.get(name, option.default) for name, option in self.options.items()}
        found = []
        for name in given:
            for rule in self.options[name].rules:
                if breach := rule.breach(name, given, values):
                    found.append(breach)
        return sorted(found, key=lambda breach: _REPORTING_ORDER.index(breach.rule.sort))

    def overruled(self, defaults: Values, own: Values) -> set[str]:
        """Name the defaults that are excluded by one of an item's own values, or exclude one."""
        names = set()
        for name in defaults:
            for other in own:
                pair = {name: defaults[name], other: own[other]}
                if any(breach.rule.sort == "excludes" for breach in self.breaches(pair)):
                    names.add(name)
        return names

    def inherited(self, defaults: Values, own: Values) -> list[str]:
        """Name the defaults of a gallery or a book that apply to an item with these own values.

        Those that don't are dropped one at a time, since each may take others' needs with it.
        """
        dropped = self.hidden | set(own) | self.overruled(defaults, own)
        while True:
            kept = {name: value for name, value in defaults.items() if name not in dropped}
            unfit = self._first_unfit_default(kept, own)
            if unfit is None:
                return list(kept)
            dropped.add(unfit)

    def _first_unfit_default(self, defaults: Values, own: Values) -> str | None:
        """Name a default that is refused, lacks what it needs, is idle, or yields to another."""
        breaches = [
            breach for breach in self.breaches({**defaults, **own}) if breach.option in defaults
        ]
        for breach in breaches:
            if breach.rule.sort != "excludes":
                return breach.option
        # Of two defaults that exclude each other, the rule's owner wins if it only changes a file.
        # Two that would give different mazes are left to be refused.
        for breach in breaches:
            if self.options[breach.option].bears_on:
                return breach.others[0].name
        return None

    def choices(self, name: str) -> list[str]:
        """List the names that an option may have on this command."""
        return [
            choice
            for choice in self.options[name].kind.choices
            if all(breach.rule.sort != "refused" for breach in self.breaches({name: choice}))
        ]

    def help(self, name: str) -> str:
        """Write an option's help: its summary, any choices, and any default."""
        option = self.options[name]
        sentences = [option.summary]
        if choices := self.choices(name):
            sentences.append(f"One of: {', '.join(choices)}.")
        if default := option.usual or option.default_text:
            sentences.append(f"Default: {default}.")
        return " ".join(sentences)

    def files(self, typed: Values) -> list[Path]:
        """List the files that these values would read. Values that name no file are skipped."""
        values = (typed.get(name) for name, option in self.options.items() if option.kind.is_file)
        return [
            Path(value)
            for value in values
            if isinstance(value, str | PurePath) and "\0" not in str(value)
        ]
