"""The text in an SVG: which fonts it is set in, and what can't be set."""

import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazesmith.core.errors import InputError
from mazesmith.core.pictures.svg.parsing import local_name

_TO_PATHS = "Make the text paths (in Inkscape: Path, Object to Path)."
_DECLARATION = re.compile(r"(font-family\s*:\s*)([^;}!]+)")
_BUILT_IN_STYLES = ("Vera.ttf", "VeraBd.ttf", "VeraIt.ttf", "VeraBI.ttf")
# For each generic family, the fonts that have the widths which browsers and editors give it.
_STAND_INS = {
    "sans-serif": ("Arial", "Helvetica", "Liberation Sans", "Arimo", "Nimbus Sans"),
    "serif": ("Times New Roman", "Times", "Liberation Serif", "Tinos", "DejaVu Serif"),
    "monospace": ("Courier New", "Courier", "Liberation Mono", "Cousine", "DejaVu Sans Mono"),
}
_MONOSPACED = re.compile(r"mono|courier|consol", re.IGNORECASE)
_SERIFED = re.compile(r"(?<!sans[- ])serif|times|georgia|garamond|palatino|minion", re.IGNORECASE)


class Typesetting(NamedTuple):
    """How a drawing's text is set."""

    fonts: dict[str, Any]  # keywords for resvg
    notes: tuple[str, ...] = ()


def typesetting(root: ET.Element, name: str) -> Typesetting:
    """Find the fonts for a drawing's text, and give each list of families a generic last one."""
    words = "".join(_shown_text(root, name)).strip()
    if not words:
        return Typesetting({})
    from mazesmith.core.fonts.glyphs import DEFAULT_FAMILY, Font, default_font_file
    from mazesmith.core.fonts.installed import fallbacks

    fonts = fallbacks(bold=False, language="en")
    families = {font.family for font in fonts}
    generic = {
        kind: next((family for family in stand_ins if family in families), DEFAULT_FAMILY)
        for kind, stand_ins in _STAND_INS.items()
    }
    asked = _with_generic_families(root)
    named = {family for each in asked for family in each} | set(generic.values())
    files = [default_font_file().with_name(style) for style in _BUILT_IN_STYLES]
    files += [font.file for font in fonts if font.family in named]
    for letter in set(Font.open().lacks(words)):
        holder = next((font for font in fonts if ord(letter) in font.face.unicodes), None)
        if holder is None:
            raise InputError(
                f"{name} has text with {letter!r}, which no font here has. {_TO_PATHS}"
            )
        files += [font.file for font in fonts if font.family == holder.family]

    known = families | set(generic) | {each for own in _STAND_INS.values() for each in own}
    missing = [each[0] for each in asked if each[0] not in known]
    notes: tuple[str, ...] = ()
    if missing:
        notes = (f"{name} has text in {missing[0]}, which is not installed. {_TO_PATHS}",)
    keywords = {
        "font_files": sorted({str(file) for file in files}),
        "font_family": generic["sans-serif"],
        "sans_serif_family": generic["sans-serif"],
        "serif_family": generic["serif"],
        "monospace_family": generic["monospace"],
    }
    return Typesetting(keywords, notes)


def _with_generic_families(root: ET.Element) -> list[list[str]]:
    """End each list of font families with the generic one most like it. Return the lists."""
    lists = []

    def completed(families: str) -> str:
        if families.strip() == "inherit":
            return families
        lists.append([family.strip(" \t\n'\"") for family in families.split(",")])
        if _MONOSPACED.search(families):
            return f"{families}, monospace"
        return f"{families}, {'serif' if _SERIFED.search(families) else 'sans-serif'}"

    def in_css(css: str) -> str:
        return _DECLARATION.sub(lambda found: found[1] + completed(found[2]), css)

    for element in root.iter():
        if families := element.get("font-family"):
            element.set("font-family", completed(families))
        if style := element.get("style"):
            element.set("style", in_css(style))
        if element.tag.endswith("}style") and element.text:
            element.text = in_css(element.text)
    return lists


def _shown_text(element: ET.Element, name: str) -> Iterator[str]:
    """Yield the text that will be drawn, and refuse any that would be left out."""
    style = f"{element.get('style', '')};display:{element.get('display')}"
    if re.search(r"display\s*:\s*none", style):
        return
    if _is_flowed(element, style) and "".join(element.itertext()).strip():
        raise InputError(f"{name} has flowed text, which can't be drawn here. {_TO_PATHS}")
    tag = local_name(element)
    if tag == "text":
        yield from _drawn_words(element)
        return
    for child in element:
        # In a switch, a foreign object has something else to be drawn in its place.
        if not (tag == "switch" and child.tag.endswith("foreignObject")):
            yield from _shown_text(child, name)


def _is_flowed(element: ET.Element, style: str) -> bool:
    """Tell whether an element leaves its text for the viewer to break into lines."""
    if local_name(element) in ("flowRoot", "foreignObject"):
        return True
    # Inkscape adds a place for each line of flowed text. Without those, nothing is drawn.
    return "shape-inside" in style and not any("y" in part.attrib for part in element.iter())


def _drawn_words(element: ET.Element) -> Iterator[str]:
    """Yield the text within a text element, without its titles and descriptions."""
    yield element.text or ""
    for child in element:
        if not child.tag.endswith(("}title", "}desc", "}metadata")):
            yield from _drawn_words(child)
        yield child.tail or ""
