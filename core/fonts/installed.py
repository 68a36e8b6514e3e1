"""The fonts that are installed, by name or by the letters that they have."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as harfbuzz

from mazesmith.core.errors import InputError, suggest

ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
FOLDERS = (
    *("~/.fonts", "~/.local/share/fonts", "/usr/local/share/fonts", "/usr/share/fonts"),
    *("~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"),
    *("$LOCALAPPDATA/Microsoft/Windows/Fonts", "$WINDIR/Fonts"),
)
# Patterns of the families that suit a language, since these four share letters but not their forms.
_REGIONAL = {
    "ja": r"\bjp\b|hiragino|yu gothic|meiryo",
    "ko": r"\bkr\b|malgun|apple sd|nanum",
    "zh-Hans": r"\bsc\b|yahei|hiragino sans gb",
    "zh-Hant": r"\btc\b|jhenghei",
}
# Then those that look most like the built-in font.
_ALIKE = ("^dejavu sans$", "^(verdana|segoe ui|helvetica|arial)$", "sans(?!.*mono)|gothic|hei")


class Installed(NamedTuple):
    file: Path
    face: Any
    family: str
    full_name: str
    weight: float
    is_plain: bool  # neither slanted nor narrow

    def misfit(self, bold: bool) -> tuple[bool, float]:
        return not self.is_plain, abs(self.weight - (700 if bold else 400))


@cache
def installed() -> tuple[Installed, ...]:
    folders = (Path(os.path.expandvars(it)).expanduser() for it in FOLDERS)
    files = sorted(it for folder in folders for it in folder.rglob("*"))
    return tuple(font for it in files if it.suffix.lower() in ENDINGS for font in _fonts_in(it))


def _fonts_in(file: Path) -> Iterator[Installed]:
    """Those with outlines. The file is mapped, not read."""
    if not os.access(file, os.R_OK) or not file.is_file():
        return
    blob = harfbuzz.Blob.from_file_path(file)
    for index in range(harfbuzz.Face(blob).count):
        face = harfbuzz.Face(blob, index)
        family = face.get_name(16) or face.get_name(1)
        has_outlines = {"glyf", "CFF ", "CFF2"} & set(face.table_tags) and not face.has_color_png
        if family and has_outlines and not re.search("last ?resort", family, re.IGNORECASE):
            tags, style = harfbuzz.StyleTag, harfbuzz.Font(face).get_style_value
            is_plain = not style(tags.ITALIC) and style(tags.WIDTH) == 100
            yield Installed(
                file, face, family, face.get_name(4) or "", style(tags.WEIGHT), is_plain
            )


def named(name: str, bold: bool) -> Installed:
    """Of a family, the plain or the bold one; or the one with this full name."""

    def plain(text: str) -> str:
        return re.sub(r"[\s_-]", "", text).casefold()

    found = [it for it in installed() if plain(it.family) == plain(name)]
    found = found or [it for it in installed() if plain(it.full_name) == plain(name)]
    if not found:
        close = suggest(name, sorted({it.family for it in installed()}))
        raise InputError(f"There is no file or installed font called {name!r}. {close}".strip())
    return min(found, key=lambda it: it.misfit(bold))


def stand_ins(bold: bool, language: str) -> list[Installed]:
    """All of them, in the order in which to try them for a letter that a font lacks."""
    regional = _REGIONAL.get(language, _REGIONAL["zh-Hans"])

    def rank(font: Installed) -> tuple[object, ...]:
        alike = [not re.search(it, font.family.lower()) for it in (*_ALIKE, regional)]
        return *alike, font.misfit(bold)

    return sorted(installed(), key=rank)
