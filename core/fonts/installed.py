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
    "~/.fonts",
    "~/.local/share/fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
    "$WINDIR/Fonts",
)
# Patterns of the families that suit a language, since these four share letters but not their forms.
_REGIONAL = {
    "ja": r"\bjp\b|hiragino|yu gothic|meiryo",
    "ko": r"\bkr\b|malgun|apple sd|nanum",
    "zh-Hans": r"\bsc\b|yahei|hiragino sans gb",
    "zh-Hant": r"\btc\b|jhenghei",
}
# Patterns of the families that look like the built-in font, the likest first.
_ALIKE = ("^dejavu sans$", "^(verdana|segoe ui|helvetica|arial)$", "sans(?!.*mono)|gothic|hei")

# From the OpenType specification.
_FAMILY_NAME_ID = 1
_FULL_NAME_ID = 4
_TYPOGRAPHIC_FAMILY_ID = 16
_REGULAR_WEIGHT = 400
_BOLD_WEIGHT = 700
_NORMAL_WIDTH = 100  # per cent
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}


class Installed(NamedTuple):
    """One installed font. A file may hold several."""

    file: Path
    face: Any  # HarfBuzz's
    family: str
    full_name: str
    weight: float
    is_plain: bool  # neither slanted nor narrow

    def style_distance(self, bold: bool) -> tuple[bool, float]:
        """Return a key that sorts plain fonts first, and then by nearness to the weight wanted."""
        wanted = _BOLD_WEIGHT if bold else _REGULAR_WEIGHT
        return not self.is_plain, abs(self.weight - wanted)


@cache
def installed() -> tuple[Installed, ...]:
    """Find every font in the usual folders of Linux, macOS and Windows."""
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in FOLDERS)
    files = sorted(file for folder in folders for file in folder.rglob("*"))
    font_files = (file for file in files if file.suffix.lower() in ENDINGS)
    return tuple(font for file in font_files for font in _fonts_in(file))


def _fonts_in(file: Path) -> Iterator[Installed]:
    """Yield the fonts in a file that have outlines. The file is mapped, not read."""
    if not os.access(file, os.R_OK) or not file.is_file():
        return
    blob = harfbuzz.Blob.from_file_path(file)
    for index in range(harfbuzz.Face(blob).count):
        face = harfbuzz.Face(blob, index)
        family = face.get_name(_TYPOGRAPHIC_FAMILY_ID) or face.get_name(_FAMILY_NAME_ID)
        has_outlines = _OUTLINE_TABLES & set(face.table_tags) and not face.has_color_png
        # The Last Resort font claims every character, and draws a box for each.
        if not family or not has_outlines or re.search("last ?resort", family, re.IGNORECASE):
            continue
        style = harfbuzz.Font(face).get_style_value
        is_slanted = style(harfbuzz.StyleTag.ITALIC)
        yield Installed(
            file=file,
            face=face,
            family=family,
            full_name=face.get_name(_FULL_NAME_ID) or "",
            weight=style(harfbuzz.StyleTag.WEIGHT),
            is_plain=not is_slanted and style(harfbuzz.StyleTag.WIDTH) == _NORMAL_WIDTH,
        )


def find_by_name(name: str, bold: bool) -> Installed:
    """Find the regular or bold font of the family with this name, or else the font that has it."""
    wanted = _name_key(name)
    found = [font for font in installed() if _name_key(font.family) == wanted]
    if not found:
        found = [font for font in installed() if _name_key(font.full_name) == wanted]
    if not found:
        close = suggest(name, sorted({font.family for font in installed()}))
        raise InputError(f"There is no file or installed font called {name!r}. {close}".strip())
    return min(found, key=lambda font: font.style_distance(bold))


def _name_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def fallbacks(bold: bool, language: str) -> list[Installed]:
    """List every installed font, in the order in which to try them for a missing letter."""
    patterns = (*_ALIKE, _REGIONAL.get(language, _REGIONAL["zh-Hans"]))

    def rank(font: Installed) -> tuple[list[bool], tuple[bool, float]]:
        misses = [not re.search(pattern, font.family.lower()) for pattern in patterns]
        return misses, font.style_distance(bold)

    return sorted(installed(), key=rank)
