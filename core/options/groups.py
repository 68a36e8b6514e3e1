"""Option groups: the one source of flags, keyword arguments and recipes, and of their checks."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path, PurePath
from typing import Any, ClassVar, Self, TypeVar

from mazesmith.core.errors import OptionError, suggest

T = TypeVar("T")


@dataclass(frozen=True)
class Kind:
    """A sort of value. `parse` takes text or a Python value, and raises ValueError with advice."""

    metavar: str
    parse: Callable[[Any], Any]
    choices: Iterable[str] = ()


def option(default: T, kind: Kind, summary: str) -> T:
    """Declare a field of an option group."""
    return field(default=default, metadata={"kind": kind, "summary": summary})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def default_text(item: Field[Any]) -> str:
    default = "" if item.default is None else item.default
    return f"{default:g}" if isinstance(default, float) else str(default)


def parse_option(name: str, kind: Kind, value: object) -> Any:
    try:
        return kind.parse(value)
    except ValueError as error:
        shown = str(value) or "''"
        shown = shown if len(shown) < 60 else shown[:57] + "..."
        raise OptionError(f"{flag(name)} {shown}: {error}") from None


@dataclass(frozen=True)
class Options:
    """The base of option groups. Values are parsed and checked on construction."""

    heading: ClassVar[str]

    def __post_init__(self) -> None:
        for item in fields(self):
            value = getattr(self, item.name)
            if value is not None:
                parsed = parse_option(item.name, item.metadata["kind"], value)
                object.__setattr__(self, item.name, parsed)

    @classmethod
    def names(cls) -> list[str]:
        return [item.name for item in fields(cls)]

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> Self:
        """The group made from those of the values that belong to it."""
        return cls(**{name: values[name] for name in given(values, cls)})

    def recipe(self) -> dict[str, Any]:
        """The values that are set, as JSON would hold them."""
        values = {name: getattr(self, name) for name in self.names()}
        return {name: _plain(value) for name, value in values.items() if _is_set(value)}


def given(values: Mapping[str, Any], *groups: type[Options]) -> list[str]:
    """The options of these groups that have a value."""
    return [name for group in groups for name in group.names() if _is_set(values.get(name))]


def file_options(*groups: type[Options]) -> list[str]:
    items = (item for group in groups for item in fields(group))
    return [item.name for item in items if item.metadata["kind"].metavar == "FILE"]


def files_named(values: Mapping[str, Any], *groups: type[Options]) -> list[Path]:
    """The files that these options would read."""
    named = (values.get(name) for name in file_options(*groups))
    return [Path(it) for it in named if isinstance(it, str | PurePath) and "\0" not in str(it)]


def refuse_unknown(
    values: Mapping[str, Any], *groups: type[Options], also: Iterable[str] = ()
) -> None:
    known = list(dict.fromkeys((*also, *(name for group in groups for name in group.names()))))
    for name in values:
        if name not in known:
            advice = suggest(name, known).strip() or f"The options are {', '.join(known)}."
            raise OptionError(f"There is no option {name!r} here. {advice}")


def _is_set(value: object) -> bool:
    return value is not None and value is not False


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, PurePath):
        return str(value)
    # A user's own layout or generator can't be written down.
    return value if isinstance(value, str | int | float | dict) else "own"
