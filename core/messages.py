"""Errors and notes that name options, so that each interface can spell them its own way."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

_FIELD = r"\{[^}]*\}"
_TOKEN = re.compile(rf"({_FIELD})|--([a-z][a-z-]*[a-z])(?:=((?:{_FIELD}|[\w+-]|\.(?=\w))+))?")


class Named(NamedTuple):
    """An option in a message, perhaps with a value."""

    option: str
    value: str | None = None


Spelling = Callable[[Named], str]


def as_flag(named: Named) -> str:
    return flag(named.option) + ("" if named.value is None else f" {named.value or repr('')}")


def as_keyword(named: Named) -> str:
    if named.value is None:
        return f"`{named.option}`"
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", named.value)
    return f"`{named.option}={named.value if is_number else repr(named.value)}`"


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


class Message(str):
    """Text with options in it: `Message("{} is no maze. Give --wall-chars=0 or --invert.", name)`.

    Only the template is searched for options. Numbers may be formatted into it, but users'
    text goes in `values`, and stays as it is. A value may itself be a `Message` or a `Named`.
    Read as a string, it has the command line's spelling.
    """

    parts: tuple[str | Named, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        parts = tuple(_parts(template, iter(values)))
        message = super().__new__(cls, _spelt(parts, as_flag))
        message.parts = parts
        return message

    def __getnewargs__(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("{}", str(self))


def _parts(template: str, values: Iterator[object]) -> Iterator[str | Named]:
    at = 0
    for token in _TOKEN.finditer(template):
        yield template[at : token.start()]
        at, (field, option, given) = token.end(), token.groups()
        if option:
            given = given and re.sub(_FIELD, lambda it: it[0].format(next(values)), given)
            yield Named(option.replace("-", "_"), given)
        elif isinstance(value := next(values), Message):
            yield from value.parts
        else:
            yield value if isinstance(value, Named) else field.format(value)
    yield template[at:]


def _spelt(parts: Iterable[str | Named], spelling: Spelling) -> str:
    return "".join(part if isinstance(part, str) else spelling(part) for part in parts)


def spelt(text: str, spelling: Spelling) -> str:
    """Spell the options in a message. Any other string is returned as it is."""
    return _spelt(text.parts, spelling) if isinstance(text, Message) else text


def listed(items: Iterable[str | Named], last: str = "or") -> Message:
    """Join items as "a, b or c"."""
    *most, final = items
    commas = ", ".join(["{}"] * len(most))
    return Message(f"{commas} {last} {{}}" if most else "{}", *most, final)
