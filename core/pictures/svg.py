"""Users' SVG files, drawn to pixels. A drawing may read no other file and no URL."""

import re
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
_LONGEST_SIDE = 1400
_OWN_SIDES = (300, 4000)
_EMBEDDED = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", re.IGNORECASE)
_TO_PATHS = "Make the text paths (in Inkscape: Path, Object to Path)."
_PX_PER_UNIT = {"": 1.0, "px": 1.0, "pc": 16.0, "em": 16.0}
_PX_PER_UNIT |= {unit: mm * 96 / 25.4 for unit, mm in MM_PER_UNIT.items()}


def whole_page(root: ET.Element, name: str, side: int = _LONGEST_SIDE) -> Image.Image:
    page = page_size(root)
    if page is None:  # resvg then takes the bounds of what is drawn
        root.attrib = {key: it for key, it in root.items() if key not in ("width", "height")}
        return rasterised(ET.tostring(root, "unicode"), name, side)
    root.attrib.update(x="0", y="0", width=str(page[0]), height=str(page[1]))
    return view(root, np.zeros(2), page, name, side)


def view(
    root: ET.Element, corner: Floats, size: Floats, name: str, side: int = _LONGEST_SIDE
) -> Image.Image:
    """Nesting the drawing keeps the meaning of its percentages."""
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
    # Illustrator declares plain entities, which are harmless.
    plain = re.findall(r"""<!ENTITY\s+[\w.-]+\s+(?:"[^"&%]*"|'[^'&%]*')\s*>""", text)
    if len(plain) != text.count("<!ENTITY"):
        raise InputError(f"{name} has nested or external entities. Save it as plain SVG.")
    try:
        root = ET.fromstring(text.lstrip())
    except ET.ParseError as error:
        raise InputError(f"The SVG {name} is damaged: {error}.") from None
    level = [root]
    for _ in range(limits.NESTING):
        for element in level:
            tag = element.tag.rpartition("}")[2]
            if tag == element.tag:  # pasted out of a web page, with no namespace
                element.tag = f"{{{_NAMESPACE}}}{tag}"
            for key, target in element.items():
                if key.endswith("href") and tag != "a" and not _EMBEDDED.match(target):
                    raise InputError(
                        f"{name} links to {target[:60]!r}, and an SVG here reads no other file. "
                        "Embed that as PNG or JPEG, or remove it."
                    )
        level = [child for element in level for child in element]
    if level:
        raise InputError(f"{name} nests more than {limits.NESTING} levels deep. Ungroup it.")
    if not root.tag.endswith("}svg"):
        raise InputError(f"{name} holds markup, but is not an SVG file.")
    words = "".join(_shown_text(root, name)).strip()
    _check_glyphs(words, name)
    note = f"Text in {name} is set in the built-in font. Make it paths to keep its own."
    return root, (note,) * bool(words)


def _shown_text(element: ET.Element, name: str) -> Iterator[str]:
    """Yield the text that will be drawn, and refuse any that would be left out."""
    looks = f"{element.get('style', '')};display:{element.get('display')}"
    if re.search(r"display\s*:\s*none", looks):
        return
    tag = element.tag.rpartition("}")[2]
    # Inkscape adds a place for each line of flowed text. Without those, nothing is drawn.
    is_unplaced = "shape-inside" in looks and not any("y" in it.attrib for it in element.iter())
    if (is_unplaced or tag in ("flowRoot", "foreignObject")) and "".join(
        element.itertext()
    ).strip():
        raise InputError(f"{name} has flowed text, which can't be drawn here. {_TO_PATHS}")
    if tag == "text":
        yield from _drawn_words(element)
    else:
        # In a switch, a foreign object has something else to be drawn in its place.
        for child in element:
            if not (tag == "switch" and child.tag.endswith("foreignObject")):
                yield from _shown_text(child, name)


def _drawn_words(element: ET.Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if not child.tag.endswith(("}title", "}desc", "}metadata")):
            yield from _drawn_words(child)
        yield child.tail or ""


def _check_glyphs(words: str, name: str) -> None:
    if words:
        from mazesmith.core.fonts.glyphs import Font

        if lacking := Font.open().lacks(words):
            raise InputError(
                f"{name} has text with {lacking[0]!r}, which the built-in font lacks. {_TO_PATHS}"
            )


def page_size(root: ET.Element) -> Floats | None:
    box = [parse_number(word) for word in root.get("viewBox", "").replace(",", " ").split()]
    declared = [_pixels(root.get(side, "")) for side in ("width", "height")]
    for size in (declared, box[2:]):
        if len(size) == 2 and all(side and side > 0 for side in size):
            return np.array(size, np.float64)
    return None


def _pixels(length: str) -> float | None:
    digits = length.strip().rstrip("abcdefghijklmnopqrstuvwxyz")
    number, unit = parse_number(digits), length.strip().removeprefix(digits)
    return number * _PX_PER_UNIT[unit] if number and unit in _PX_PER_UNIT else None


def picture_in(
    data: bytes, name: str, encoding: str | None, side: int | None
) -> tuple[Image.Image, tuple[str, ...]]:
    """Open a picture, or draw an SVG at this size, or else at its own. Also returns notes."""
    if is_picture(data):
        return open_picture(data, name), ()
    text, notes = decode(data, name, encoding)
    if not text or "<svg" not in text:
        raise InputError(f"{name} is not a PNG, JPEG, WebP, GIF or SVG picture.")
    root, more = parsed(text, name)
    if side is None:
        own = _LONGEST_SIDE if (page := page_size(root)) is None else round(page.max())
        side = int(np.clip(own, *_OWN_SIDES))
        more += (f"{name} is read as a picture {side} pixels long.",) * (
            side != own or page is None
        )
    return whole_page(root, name, side), notes + more
