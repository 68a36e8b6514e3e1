"""Declaring options, and the typed groups that carry their values to the code that they steer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import PurePath
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from mazesmith.core.options.kinds import Kind
from mazesmith.core.options.rules import Rule, Values, is_set, needs

T = TypeVar("T")


class Option(NamedTuple):
    """All that is known of an option. Checks, help, keywords, forms and defaults come from it."""

    kind: Kind
    summary: str
    rules: tuple[Rule, ...] = ()
    usual: str = ""  # its default in words, where that follows from other options
    bears_on: str | None = None  # the aspect of a file that it changes, if the maze stays the same
    serves: tuple[str, ...] = ()  # options that it qualifies, of which it needs one
    label: str = ""  # in the studio, where its name is not plain enough
    span: tuple[float, float] | None = None  # what its slider covers, which is no limit
    # The group fills in the rest.
    name: str = ""
    default: Any = None
    heading: str = ""

    @property
    def default_text(self) -> str:
        if not is_set(self.default):
            return ""
        return f"{self.default:g}" if isinstance(self.default, float) else str(self.default)


def option(
    default: T,
    kind: Kind,
    summary: str,
    *rules: Rule,
    usual: str = "",
    bears_on: str | None = None,
    label: str = "",
    span: tuple[float, float] | None = None,
) -> T:
    """Declare an option as a field of its group."""
    return shared(default, Option(kind, summary, rules, usual, bears_on, label=label, span=span))


def shared(default: T, declared: Option, *rules: Rule) -> T:
    """Make a field of an option that several groups have, with any rules of this group's own."""
    rules += (needs(*declared.serves),) if declared.serves else ()
    return field(default=default, metadata={"": declared._replace(rules=declared.rules + rules)})


@dataclass(frozen=True)
class Options:
    """A group of parsed values. Each field is an `option(...)`, or itself a group."""

    heading: ClassVar[str] = ""
    bears_on: ClassVar[str | None] = None  # for the options that don't say
    usually: ClassVar[Mapping[str, str]] = {}  # in place of the options' own `usual`

    given: frozenset[str] = field(default=frozenset(), kw_only=True, compare=False, repr=False)

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Option]:
        """Its options by name, with those of the groups within it."""
        found: dict[str, Option] = {}
        for item in fields(cls):
            if isinstance(item.default, Options):
                found |= {
                    name: it for name, it in item.default.declared().items() if name not in found
                }
            elif item.metadata:
                declared: Option = item.metadata[""]
                found[item.name] = declared._replace(
                    usual=cls.usually.get(item.name, declared.usual),
                    bears_on=None if declared.serves else declared.bears_on or cls.bears_on,
                    label=declared.label or item.name.replace("_", " ").capitalize(),
                    name=item.name,
                    default=item.default,
                    heading=cls.heading,
                )
        return found

    @classmethod
    def of(cls, values: Values) -> Self:
        """Take the parsed values that belong to this group, and ignore the rest."""
        options, chosen, given = cls.declared(), {}, set[str]()
        for item in fields(cls):
            if isinstance(item.default, Options):
                chosen[item.name] = item.default.of(values)
                given |= chosen[item.name].given
            elif item.name in values and item.name in options:
                # A font that is given for the title is no concern of the group that has `text`.
                served = [options[it] for it in options[item.name].serves if it in options]
                if not served or any(values.get(it.name, it.default) for it in served):
                    chosen[item.name] = values[item.name]
                    given.add(item.name)
        return cls(**chosen, given=frozenset(given))

    def values(self) -> dict[str, Any]:
        """Every value that is set, by a default or not."""
        found: dict[str, Any] = {}
        for item in fields(self):
            if isinstance(value := getattr(self, item.name), Options):
                found |= value.values()
            elif item.metadata and is_set(value):
                found[item.name] = value
        return found

    def changed(self, **values: Any) -> Self:
        """Like `dataclasses.replace`, but it also finds options in the groups within."""
        own: dict[str, Any] = {
            item.name: part.changed(**values) if isinstance(part, Options) else values[item.name]
            for item in fields(self)
            if isinstance(part := getattr(self, item.name), Options) or item.name in values
        }
        return replace(self, **own)

    def idle_notes(self) -> tuple[str, ...]:
        """Name the options that were changed to no effect."""
        declared = self.declared()
        values = {name: it.default for name, it in declared.items()} | self.values()
        breaches = (
            rule.breach(name, values, values)
            for name, it in declared.items()
            for rule in it.rules
            if rule.sort == "idle" and name in self.given and values[name] != it.default
        )
        return tuple(it.message for it in breaches if it)

    def as_json(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in self.values().items()}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(it) for it in value]
    if isinstance(value, PurePath):
        return str(value)
    # A user's own layout or generator can't be written down.
    return value if isinstance(value, str | int | float | dict) else "own"
