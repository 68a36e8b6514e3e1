"""Rules on which options go together.

A rule belongs to one option, and is tested only when the user gives that option:

    needs("paper")                        an error, unless --paper is set too
    needs("machine=laser", "key")         an error, unless one of the two holds
    excludes("outline")                   an error, if --outline is given too
    idle_with("mask", because="...")      a note that it changes nothing, if --mask is set
    refused("A ring has no {}.")          always an error

Each may take `when`, to apply to only some of the option's own values. An error's wording is `why`.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from mazesmith.core.messages import Message, Named, listed

Values = Mapping[str, Any]  # by the name of their option
GOES_WITH = "{} goes with {}."
ANY_VALUE = "any value"  # stands for an option's value, to ask whether it could be set at all


def is_set(value: object) -> bool:
    """Tell whether an option has a value. None and False are no values, but 0 is one."""
    return value is not None and value is not False


class Condition(NamedTuple):
    """A test of another option, for a rule that "name" or "name=value" can't express."""

    name: str  # of the other option
    holds: Callable[[Values], object]  # it is given every value, with the defaults filled in
    value: str | None = None  # the one that passes, for messages


class Breach(NamedTuple):
    """A rule that a set of values breaks."""

    rule: "Rule"
    option: str  # whose rule it is
    others: tuple[Condition, ...]  # the needs that are unmet, or the exclusion that is met
    values: Values  # every value, with the defaults filled in

    @property
    def message(self) -> str:
        """The error or note for the user."""
        why = self.rule.why
        if callable(why):
            return why(self)
        others = [Named(condition.name, condition.value) for condition in self.others]
        return Message(why, Named(self.option), listed(others) if others else "")


# A template whose two fields are the option and the others; or a function that gives the message.
Why = str | Callable[[Breach], str]
# The value of the option itself for which the rule applies, or a test of that value.
When = str | Callable[[Any], object]


class Rule(NamedTuple):
    """A demand that an option makes. `needs`, `excludes`, `idle_with` and `refused` make them."""

    sort: Literal["refused", "excludes", "needs", "idle"]
    conditions: tuple[Condition, ...]
    when: When
    why: Why

    def breach(self, option: str, given: Values, values: Values) -> Breach | None:
        """Test the rule for the option that has it. Return None if it is kept.

        `given` is what the user gave, and `values` the same with the defaults filled in.
        Conditions on options that this command does not have are skipped.
        """
        if not self._applies_to(values[option]):
            return None
        if self.sort == "refused":
            return Breach(self, option, (), values)
        conditions = tuple(condition for condition in self.conditions if condition.name in values)
        if self.sort == "needs":
            if not conditions or any(condition.holds(values) for condition in conditions):
                return None
            return Breach(self, option, conditions, values)
        for condition in conditions:
            # Another option's default can make this one idle, but can't exclude it.
            counts = self.sort == "idle" or condition.name in given
            if counts and condition.holds(values):
                return Breach(self, option, (condition,), values)
        return None

    def _applies_to(self, value: object) -> bool:
        if callable(self.when):
            return bool(self.when(value))
        return self.when == value


def needs(*any_of: str | Condition, when: When = is_set, why: Why = GOES_WITH) -> Rule:
    """Make a rule that at least one of these holds.

    "paper" holds if that option is set, and "machine=laser" if it has that value.
    """
    return Rule("needs", tuple(map(_as_condition, any_of)), when, why)


def excludes(
    *others: str | Condition,
    when: When = is_set,
    why: Why = "{} and {} don't go together. Give only one.",
) -> Rule:
    """Make a rule that none of these is given.

    Where both are only defaults of a gallery or a book, see `OptionSet.inherited`.
    """
    return Rule("excludes", tuple(map(_as_condition, others)), when, why)


def idle_with(*others: str | Condition, because: str, when: When = is_set) -> Rule:
    """Make a rule that the option changes nothing beside any of these. That only brings a note."""
    why = f"{{}} changes nothing with {{}}: {because}."
    return Rule("idle", tuple(map(_as_condition, others)), when, why)


def refused(why: Why, when: When = is_set) -> Rule:
    """Make a rule that refuses an option, or some of its values, that one command can't take."""
    return Rule("refused", (), when, why)


def _as_condition(spec: str | Condition) -> Condition:
    """Make a condition of "name" or "name=value"."""
    if isinstance(spec, Condition):
        return spec
    name, _, value = spec.partition("=")
    if value:
        return Condition(name, lambda values: values[name] == value, value)
    return Condition(name, lambda values: is_set(values[name]))
