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
    file = Path(__file__).parent / "languages" / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8"))


def filled_in(text: str, blanks: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda found: str(blanks[found[1]]), text)


def _parse_language(value: object) -> str:
    names = {it.lower(): it for it in LANGUAGES}
    return names[kinds.parse_name(value, names, _ALIASES)]


def _parse_words(value: object) -> dict[str, str]:
    """A table; or KEY=WORDS, alone or in a list."""
    if not isinstance(value, Mapping):
        pairs = [str(it).partition("=") for it in (value if isinstance(value, list) else [value])]
        if not all(equals for _, equals, _ in pairs):
            raise ValueError("give KEY=WORDS, such as start=Go.")
        value = {key: text for key, _, text in pairs}
    usual, words = {key.replace("_", "-"): it for key, it in words_in("en").items()}, {}
    for typed, text in value.items():
        key = kinds.parse_name(typed, usual)
        words[key.replace("-", "_")] = line = "" if text == "" else kinds.LINE.parse(text)
        if unknown := set(_BLANK.findall(line)) - set(_BLANK.findall(usual[key])):
            raise ValueError(f"{key} has no {{{min(unknown)}}}. In English it is {usual[key]!r}.")
    return words


LANGUAGE = Kind("NAME", _parse_language, LANGUAGES)
WORDS = Kind("KEY=WORDS", _parse_words, (), "Mapping[str, str] | str", repeats=True)
