"""What an option needs beside it, and what it excludes."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from mazesmith.core.messages import Message, Named, listed

Values = Mapping[str, Any]  # by option, with the defaults filled in
GOES_WITH = "{} goes with {}."


def is_set(value: object) -> bool:
    return value is not None and value is not False


class Condition(NamedTuple):
    """A test of another option."""

    name: str
    holds: Callable[[Values], object]
    value: str | None = None  # the one that passes, for messages


class Breach(NamedTuple):
    """A rule that a set of values breaks."""

    rule: "Rule"
    option: str  # whose rule it is
    others: tuple[Condition, ...]  # the needs that are unmet, or the exclusion that is met
    values: Values

    @property
    def message(self) -> str:
        own, why = Named(self.option), self.rule.why
        if callable(why):
            return why(self)
        others = [Named(it.name, it.value) for it in self.others]
        return Message(why, own, listed(others) if others else "")


# A template whose fields are the option and the others; or a function that gives the message.
Why = str | Callable[[Breach], str]
When = str | Callable[[Any], object]  # a value of the option itself, or a test of it


class Rule(NamedTuple):
    sort: Literal["refused", "excludes", "needs", "idle"]
    conditions: tuple[Condition, ...]
    when: When
    why: Why

    def breach(self, option: str, given: Values, values: Values) -> Breach | None:
        """Test the rule. Conditions on options that this command does not have are skipped."""
        if not (self.when(values[option]) if callable(self.when) else self.when == values[option]):
            return None
        known = tuple(it for it in self.conditions if it.name in values)
        if self.sort == "excludes":
            met = tuple(it for it in known if it.name in given and it.holds(values))
            return Breach(self, option, met[:1], values) if met else None
        if self.sort == "idle":
            met = tuple(it for it in known if it.holds(values))
            return Breach(self, option, met[:1], values) if met else None
        if self.sort == "needs" and (not known or any(it.holds(values) for it in known)):
            return None
        return Breach(self, option, known, values)


def needs(*any_of: str | Condition, when: When = is_set, why: Why = GOES_WITH) -> Rule:
    """At least one of these must hold. "paper" means that it is set, and "machine=laser" so."""
    return Rule("needs", tuple(map(_condition, any_of)), when, why)


def excludes(
    *others: str | Condition,
    when: When = is_set,
    why: Why = "{} and {} don't go together. Give only one.",
) -> Rule:
    """None of these may be given. Between two defaults of a gallery, the rule's owner wins."""
    return Rule("excludes", tuple(map(_condition, others)), when, why)


def idle_with(*others: str | Condition, because: str, when: When = is_set) -> Rule:
    """Beside any of these it changes nothing. That brings a note, and is no error."""
    why = f"{{}} changes nothing with {{}}: {because}."
    return Rule("idle", tuple(map(_condition, others)), when, why)


def refused(why: Why, when: When = is_set) -> Rule:
    """For an option, or some of its values, that one command can't take."""
    return Rule("refused", (), when, why)


def _condition(spec: str | Condition) -> Condition:
    if isinstance(spec, Condition):
        return spec
    name, _, value = spec.partition("=")
    if value:
        return Condition(name, lambda values: values[name] == value, value)
    return Condition(name, lambda values: is_set(values[name]))
