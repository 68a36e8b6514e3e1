"""Fonts on a system that has no uharfbuzz."""

from pathlib import Path

import pytest
import shapely

import mazesmith
from mazesmith.core.files import fonts, unshaped
from mazesmith.core.geometry import glyphs


def without_harfbuzz(monkeypatch):
    for module in (fonts, glyphs):
        monkeypatch.setattr(module, "harfbuzz", unshaped)


def area(font, text):
    return shapely.build_area(shapely.MultiLineString(font.outlines(text)))


@pytest.mark.parametrize(
    "text", ["Hill 8", "niño é", "I \N{HEAVY BLACK HEART}\N{VARIATION SELECTOR-16}"]
)
def test_letters_have_the_same_outlines(text, monkeypatch):
    shaped = area(glyphs.Font.open(), text)
    without_harfbuzz(monkeypatch)
    assert area(glyphs.Font.open(), text).symmetric_difference(shaped).area < 0.01 * shaped.area


def test_an_installed_font_is_described_alike(monkeypatch):
    def described():
        return [it[2:] for bold in (0, 1) for it in fonts._fonts_in(glyphs.default_font_file(bold))]

    shaped = described()
    without_harfbuzz(monkeypatch)
    assert described() == shaped != []


def test_what_would_come_out_wrong_is_refused(monkeypatch):
    without_harfbuzz(monkeypatch)
    with pytest.raises(mazesmith.OptionError, match="without uharfbuzz"):
        glyphs.Font.open().contours("سلام")
    Path("a.ttf").write_bytes(b"no font")
    with pytest.raises(mazesmith.InputError, match="not a TrueType"):
        glyphs.Font.open(Path("a.ttf"))
