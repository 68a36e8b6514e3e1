"""Declaring options, and the typed groups that carry their values to the code that they steer."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from functools import cache
from pathlib import PurePath
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from mazesmith.core.options.kinds import Kind
from mazesmith.core.options.rules import Rule, Values, is_set, needs

T = TypeVar("T")

_DECLARATION = "option"  # the key under which a field's metadata holds its Option


class Option(NamedTuple):
    """All that is known of an option. Checks, help, keywords, forms and defaults come from it.

    Most are made by `option`. Make one directly if several groups take it, each with `shared`.
    """

    kind: Kind
    summary: str  # its help
    rules: tuple[Rule, ...] = ()
    usual: str = ""  # its default in words, where that follows from other options
    bears_on: str | None = None  # the aspect of a file that it changes, if the maze stays the same
    serves: tuple[str, ...] = ()  # options that it qualifies, as a font does a title. It needs one.
    label: str = ""  # in the studio, where its name is not plain enough
    span: tuple[float, float] | None = None  # what its slider covers, which is no limit
    # The group fills in the rest.
    name: str = ""
    default: Any = None
    heading: str = ""

    @property
    def default_text(self) -> str:
        """Its default as help shows it, or "" if it has none."""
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
    """Declare an option as a field of its group. The field's name becomes the option's.

    Args:
        default: Its value when it is not given. None and False mean that it is not set.
        kind: How it is parsed, such as `kinds.LENGTH`.
        summary: A sentence or two of help.
        rules: What it goes with: any of `needs`, `excludes`, `idle_with` and `refused`.
        usual: Its default in words, where that follows from other options.
        bears_on: The aspect of a file that it changes, if it leaves the maze as it is. It is
            refused when none of a run's files has that aspect.
        label: What the studio calls it, where its name is not plain enough.
        span: The range of its slider in the studio. Values outside it are still taken.
    """
    return shared(default, Option(kind, summary, rules, usual, bears_on, label=label, span=span))


def shared(default: T, declared: Option, *rules: Rule) -> T:
    """Make a field of an option that several groups have, with any rules of this group's own."""
    all_rules = declared.rules + rules
    if declared.serves:
        all_rules += (needs(*declared.serves),)
    return field(default=default, metadata={_DECLARATION: declared._replace(rules=all_rules)})


@dataclass(frozen=True)
class Options:
    """The base of a group of options. The class declares them, and an instance holds their values.

    Each field is an `option(...)`, a `shared(...)`, or an inner group, whose default is an instance
    of that group. Any other field is plain data, which users can't set.
    """

    heading: ClassVar[str] = ""  # under which help and the studio list its options
    bears_on: ClassVar[str | None] = None  # for the options that don't say
    usually: ClassVar[Mapping[str, str]] = {}  # in place of the options' own `usual`, by name

    # The names of the options that the user gave, as against those left at their defaults.
    given: frozenset[str] = field(default=frozenset(), kw_only=True, compare=False, repr=False)

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Option]:
        """Return the group's options by name, with those of its inner groups."""
        options: dict[str, Option] = {}
        for member in fields(cls):
            if isinstance(member.default, Options):
                for name, inner in member.default.declared().items():
                    options.setdefault(name, inner)
            elif _DECLARATION in member.metadata:
                options[member.name] = cls._complete_declaration(member)
        return options

    @classmethod
    def _complete_declaration(cls, member: Field[Any]) -> Option:
        """Return a field's option, with all that only the group knows filled in."""
        declared: Option = member.metadata[_DECLARATION]
        bears_on = declared.bears_on or cls.bears_on
        if declared.serves:
            bears_on = None  # it changes whatever the options that it serves change
        return declared._replace(
            usual=cls.usually.get(member.name, declared.usual),
            bears_on=bears_on,
            label=declared.label or member.name.replace("_", " ").capitalize(),
            name=member.name,
            default=member.default,
            heading=cls.heading,
        )

    @classmethod
    def of(cls, values: Values) -> Self:
        """Make a group from the parsed values that belong to it, and ignore the rest."""
        chosen: dict[str, Any] = {}
        given: set[str] = set()
        for member in fields(cls):
            if isinstance(member.default, Options):
                inner = member.default.of(values)
                chosen[member.name] = inner
                given |= inner.given
            elif cls._takes(member.name, values):
                chosen[member.name] = values[member.name]
                given.add(member.name)
        return cls(**chosen, given=frozenset(given))

    @classmethod
    def _takes(cls, name: str, values: Values) -> bool:
        """Tell whether `values` has a value of this name that is meant for this group.

        A font that is given for the title is no concern of the group whose font serves `text`.
        """
        options = cls.declared()
        if name not in values or name not in options:
            return False
        served = [options[other] for other in options[name].serves if other in options]
        return not served or any(values.get(other.name, other.default) for other in served)

    def values(self) -> dict[str, Any]:
        """Return every value that is set, by a default or not, with those of the inner groups."""
        found: dict[str, Any] = {}
        for member in fields(self):
            value = getattr(self, member.name)
            if isinstance(value, Options):
                found |= value.values()
            elif _DECLARATION in member.metadata and is_set(value):
                found[member.name] = value
        return found

    def changed(self, **values: Any) -> Self:
        """Return a copy with these values, here or in the inner groups. Other names are ignored."""
        changes: dict[str, Any] = {}
        for member in fields(self):
            current = getattr(self, member.name)
            if isinstance(current, Options):
                changes[member.name] = current.changed(**values)
            elif member.name in values:
                changes[member.name] = values[member.name]
        return replace(self, **changes)

    def idle_notes(self) -> tuple[str, ...]:
        """Return a note for each option that the user changed to no effect. See `idle_with`."""
        options = self.declared()
        values = {name: declared.default for name, declared in options.items()} | self.values()
        notes = []
        for name, declared in options.items():
            for rule in declared.rules:
                if rule.sort != "idle" or name not in self.given:
                    continue
                if values[name] == declared.default:
                    continue
                if breach := rule.breach(name, values, values):
                    notes.append(breach.message)
        return tuple(notes)

    def as_json(self) -> dict[str, Any]:
        """Return every value that is set, in types that JSON can hold."""
        return {name: _json_value(value) for name, value in self.values().items()}


def _json_value(value: object) -> object:
    if isinstance(value, tuple):
        return [_json_value(item) for item in value]
    if isinstance(value, PurePath):
        return str(value)
    if isinstance(value, str | int | float | dict):
        return value
    return "own"  # a user's own layout or generator can't be written down
