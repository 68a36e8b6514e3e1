"""Users' SVG files, drawn to pixels. A drawing may read no other file and no URL."""

import re
import string
import xml.etree.ElementTree as ET
from collections.abc import Iterator

import numpy as np
from PIL import Image

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError
from mazesmith.core.files.text import decode
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_number
from mazesmith.core.pictures.bitmaps import is_picture, open_picture, rasterised

_NAMESPACE = "http://www.w3.org/2000/svg"
_LONGEST_SIDE = 1400  # pixels, where the caller asks for no size; it trades detail for time
_OWN_SIDES = (300, 4000)  # pixels: the limits on a drawing that is read at its own size
_PLAIN_ENTITY = re.compile(r"""<!ENTITY\s+[\w.-]+\s+(?:"[^"&%]*"|'[^'&%]*')\s*>""")
_EMBEDDED = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", re.IGNORECASE)
_AS_PHOTOSHOP_WRITES = "data:img/"
_TO_PATHS = "Make the text paths (in Inkscape: Path, Object to Path)."
_PX_PER_UNIT = {"": 1.0, "px": 1.0, "pc": 16.0, "em": 16.0}
_PX_PER_UNIT |= {unit: mm * 96 / 25.4 for unit, mm in MM_PER_UNIT.items()}


def whole_page(root: ET.Element, name: str, side: int = _LONGEST_SIDE) -> Image.Image:
    """Draw the whole page, `side` pixels long. This changes the root's size attributes."""
    page = page_size(root)
    if page is None:  # resvg then takes the bounds of what is drawn
        root.attrib.pop("width", None)
        root.attrib.pop("height", None)
        return rasterised(ET.tostring(root, "unicode"), name, side)
    root.attrib.update(x="0", y="0", width=str(page[0]), height=str(page[1]))
    return view(root, np.zeros(2), page, name, side)


def view(
    root: ET.Element, corner: Floats, size: Floats, name: str, side: int = _LONGEST_SIDE
) -> Image.Image:
    """Draw the rectangle of the page that has this top left corner and size, `side` pixels long.

    The drawing is nested in a frame, so that its percentages keep their meaning.
    """
    width, height = np.maximum(np.round(size * side / size.max()), 1)
    frame = ET.Element(
        f"{{{_NAMESPACE}}}svg",
        width=str(width),
        height=str(height),
        viewBox=" ".join(map(str, (*corner, *size))),
        preserveAspectRatio="none",
    )
    frame.append(root)
    return rasterised(ET.tostring(frame, "unicode"), name)


def parsed(text: str, name: str) -> tuple[ET.Element, tuple[str, ...]]:
    """Parse an SVG, and return its root and any notes. Refuse what is unsafe or can't be drawn."""
    # Illustrator declares plain entities, which are harmless.
    if len(_PLAIN_ENTITY.findall(text)) != text.count("<!ENTITY"):
        raise InputError(f"{name} has nested or external entities. Save it as plain SVG.")
    try:
        root = ET.fromstring(text.lstrip())
    except ET.ParseError as error:
        raise InputError(f"The SVG {name} is damaged: {error}.") from None
    for element in _elements(root, name):
        if "}" not in element.tag:  # pasted out of a web page, with no namespace
            element.tag = f"{{{_NAMESPACE}}}{element.tag}"
        _check_links(element, name)
    if not root.tag.endswith("}svg"):
        raise InputError(f"{name} holds markup, but is not an SVG file.")
    words = "".join(_shown_text(root, name)).strip()
    if not words:
        return root, ()
    _check_glyphs(words, name)
    return root, (f"Text in {name} is set in the built-in font. Make it paths to keep its own.",)


def _elements(root: ET.Element, name: str) -> Iterator[ET.Element]:
    """Yield every element, breadth first, and refuse a drawing that nests too deeply."""
    generation = [root]
    for _ in range(limits.NESTING):
        yield from generation
        generation = [child for element in generation for child in element]
    if generation:
        raise InputError(f"{name} nests more than {limits.NESTING} levels deep. Ungroup it.")


def _local_name(element: ET.Element) -> str:
    """Return an element's tag, without its namespace."""
    return element.tag.rpartition("}")[2]


def _check_links(element: ET.Element, name: str) -> None:
    """Refuse an element that would read another file or a URL, and mend a mislabelled picture."""
    if _local_name(element) == "a":  # a hyperlink is never followed
        return
    for key, target in element.items():
        if key.endswith("href") and target.startswith(_AS_PHOTOSHOP_WRITES):
            element.set(key, "data:image/" + target.removeprefix(_AS_PHOTOSHOP_WRITES))
        if key.endswith("href") and not _EMBEDDED.match(element.attrib[key]):
            raise InputError(
                f"{name} links to {target[:60]!r}, and an SVG here reads no other file. "
                "Embed that as PNG or JPEG, or remove it."
            )


def _shown_text(element: ET.Element, name: str) -> Iterator[str]:
    """Yield the text that will be drawn, and refuse any that would be left out."""
    style = f"{element.get('style', '')};display:{element.get('display')}"
    if re.search(r"display\s*:\s*none", style):
        return
    if _is_flowed(element, style) and "".join(element.itertext()).strip():
        raise InputError(f"{name} has flowed text, which can't be drawn here. {_TO_PATHS}")
    tag = _local_name(element)
    if tag == "text":
        yield from _drawn_words(element)
        return
    for child in element:
        # In a switch, a foreign object has something else to be drawn in its place.
        if not (tag == "switch" and child.tag.endswith("foreignObject")):
            yield from _shown_text(child, name)


def _is_flowed(element: ET.Element, style: str) -> bool:
    """Tell whether an element leaves its text for the viewer to break into lines."""
    if _local_name(element) in ("flowRoot", "foreignObject"):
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


def _check_glyphs(words: str, name: str) -> None:
    """Refuse text that the built-in font can't set."""
    from mazesmith.core.fonts.glyphs import Font

    if lacking := Font.open().lacks(words):
        raise InputError(
            f"{name} has text with {lacking[0]!r}, which the built-in font lacks. {_TO_PATHS}"
        )


def page_size(root: ET.Element) -> Floats | None:
    """Return the page's width and height in pixels: as declared, or else its view box's."""
    box = [parse_number(word) for word in root.get("viewBox", "").replace(",", " ").split()]
    declared = [_pixels(root.get(side, "")) for side in ("width", "height")]
    for size in (declared, box[2:]):
        if len(size) == 2 and all(side and side > 0 for side in size):
            return np.array(size, np.float64)
    return None


def _pixels(length: str) -> float | None:
    """Convert a length such as "3cm" to pixels. Return None if it is 0, relative or no length."""
    length = length.strip()
    digits = length.rstrip(string.ascii_lowercase)
    number = parse_number(digits)
    unit = length.removeprefix(digits)
    if not number or unit not in _PX_PER_UNIT:
        return None
    return number * _PX_PER_UNIT[unit]


def picture_in(
    data: bytes, name: str, encoding: str | None, side: int | None
) -> tuple[Image.Image, tuple[str, ...]]:
    """Open a picture, or draw an SVG `side` pixels long or at its own size. Also return notes."""
    if is_picture(data):
        return open_picture(data, name), ()
    text, notes = decode(data, name, encoding)
    if not text or "<svg" not in text:
        raise InputError(f"{name} is not a PNG, JPEG, WebP, GIF or SVG picture.")
    root, font_notes = parsed(text, name)
    notes += font_notes
    if side is None:
        page = page_size(root)
        own_side = _LONGEST_SIDE if page is None else round(page.max())
        side = int(np.clip(own_side, *_OWN_SIDES))
        if page is None or side != own_side:
            notes += (f"{name} is read as a picture {side} pixels long.",)
    return whole_page(root, name, side), notes
