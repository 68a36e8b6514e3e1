"""The words that are printed on pages, in each language, and the user's own in their place."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from mazesmith.core.options import Kind, kinds

LANGUAGES = ("en", "de", "fr", "es", "ja", "ko", "zh-Hans", "zh-Hant")
_ALIASES = {"zh": "zh-hans", "zh-cn": "zh-hans", "zh-tw": "zh-hant", "zh-hk": "zh-hant"}
_BLANK = re.compile(r"\{(\w+)\}")


@cache
def words_in(language: str) -> Mapping[str, str]:
    """Return the words of a language, by their keys."""
    file = Path(__file__).parent / "languages" / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8"))


def filled_in(text: str, blanks: Mapping[str, object]) -> str:
    """Replace each {name} in the text."""
    return _BLANK.sub(lambda found: str(blanks[found[1]]), text)


def _parse_language(value: object) -> str:
    names = {language.lower(): language for language in LANGUAGES}
    return names[kinds.parse_name(value, names, _ALIASES)]


def _parse_words(value: object) -> dict[str, str]:
    """Read the user's own words from a table, or from KEY=WORDS alone or in a list."""
    table = value if isinstance(value, Mapping) else _table_of(value)
    usual = {key.replace("_", "-"): text for key, text in words_in("en").items()}
    words = {}
    for typed, text in table.items():
        key = kinds.parse_name(typed, usual)
        line = "" if text == "" else kinds.LINE.parse(text)
        if unknown := set(_BLANK.findall(line)) - set(_BLANK.findall(usual[key])):
            raise ValueError(f"{key} has no {{{min(unknown)}}}. In English it is {usual[key]!r}.")
        words[key.replace("-", "_")] = line
    return words


def _table_of(value: object) -> dict[str, str]:
    table = {}
    for pair in value if isinstance(value, list) else [value]:
        key, equals, text = str(pair).partition("=")
        if not equals:
            raise ValueError("give KEY=WORDS, such as start=Go.")
        table[key] = text
    return table


LANGUAGE = Kind("NAME", _parse_language, LANGUAGES)
WORDS = Kind("KEY=WORDS", _parse_words, (), "Mapping[str, str] | str", repeats=True)
