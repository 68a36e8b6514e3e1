"""Errors and notes that name options, so that each interface can spell them its own way."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

_FIELD = r"\{[^}]*\}"
_OPTION_VALUE = rf"(?:{_FIELD}|[\w+-]|\.(?=\w))+"  # a full stop at its end is the sentence's
# A field such as {} or {:,}, or an option such as --kerf, --kerf=3 or --kerf={}.
_TOKEN = re.compile(
    rf"(?P<field>{_FIELD})|--(?P<option>[a-z][a-z-]*[a-z])(?:=(?P<value>{_OPTION_VALUE}))?"
)


class Named(NamedTuple):
    """An option in a message, perhaps with a value."""

    option: str
    value: str | None = None


Spelling = Callable[[Named], str]


def as_flag(named: Named) -> str:
    """Spell an option for the command line: --wall-width 3."""
    if named.value is None:
        return flag(named.option)
    value = named.value or "''"
    return f"{flag(named.option)} {value}"


def as_keyword(named: Named) -> str:
    """Spell an option for Python: `wall_width=3`, or `layout='hex'`."""
    if named.value is None:
        return f"`{named.option}`"
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", named.value)
    literal = named.value if is_number else repr(named.value)
    return f"`{named.option}={literal}`"


def flag(name: str) -> str:
    """Return the flag of an option: wall_width gives --wall-width."""
    return "--" + name.replace("_", "-")


class Message(str):
    """Text with options in it: `Message("{} is no maze. Give --wall-chars=0 or --invert.", name)`.

    Only the template is searched for options. Numbers may be formatted into it, but users'
    text goes in `values`, and stays as it is. A value may itself be a `Message` or a `Named`.
    Read as a string, it has the command line's spelling.
    """

    parts: tuple[str | Named, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        parts = tuple(_fill_template(template, iter(values)))
        message = super().__new__(cls, _join_parts(parts, as_flag))
        message.parts = parts
        return message

    def __getnewargs__(self) -> tuple[str, ...]:  # type: ignore[override]
        """Keep pickle from reading the finished text as a template. It restores `parts` itself."""
        return ("{}", str(self))


class Remark(Message):
    """A note that only informs, such as how to assemble a thing. Any other tells of a shortfall."""


def _fill_template(template: str, values: Iterator[object]) -> Iterator[str | Named]:
    """Split a template into plain text and options, and fill each field with the next value."""
    position = 0
    for token in _TOKEN.finditer(template):
        yield template[position : token.start()]
        position = token.end()
        if token["option"]:
            yield _named_option(token["option"], token["value"], values)
            continue
        value = next(values)
        if isinstance(value, Message):
            yield from value.parts
        elif isinstance(value, Named):
            yield value
        else:
            yield token["field"].format(value)
    yield template[position:]


def _named_option(flag_name: str, value: str | None, values: Iterator[object]) -> Named:
    """Make a `Named` of an option in a template, filling any fields in its value."""
    if value is not None:
        value = re.sub(_FIELD, lambda field: field[0].format(next(values)), value)
    return Named(flag_name.replace("-", "_"), value)


def _join_parts(parts: Iterable[str | Named], spelling: Spelling) -> str:
    return "".join(part if isinstance(part, str) else spelling(part) for part in parts)


def spelt(text: str, spelling: Spelling) -> str:
    """Spell the options in a message. Any other string is returned as it is."""
    return _join_parts(text.parts, spelling) if isinstance(text, Message) else text


def names_options(text: str) -> bool:
    return isinstance(text, Message) and any(isinstance(part, Named) for part in text.parts)


def listed(items: Iterable[str | Named], last: str = "or") -> Message:
    """Join items as "a, b or c"."""
    *most, final = items
    if not most:
        return Message("{}", final)
    fields = ", ".join("{}" for _ in most)
    return Message(f"{fields} {last} {{}}", *most, final)
