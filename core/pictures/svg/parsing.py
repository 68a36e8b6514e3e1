"""Parsing a user's SVG, which may read no other file and no URL."""

import re
import string
import xml.etree.ElementTree as ET
from collections.abc import Iterator

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_number

NAMESPACE = "http://www.w3.org/2000/svg"
_PLAIN_ENTITY = re.compile(r"""<!ENTITY\s+[\w.-]+\s+(?:"[^"&%]*"|'[^'&%]*')\s*>""")
_EMBEDDED = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", re.IGNORECASE)
_AS_PHOTOSHOP_WRITES = "data:img/"
_PX_PER_UNIT = {"": 1.0, "px": 1.0, "pc": 16.0, "em": 16.0}
_PX_PER_UNIT |= {unit: mm * 96 / 25.4 for unit, mm in MM_PER_UNIT.items()}


def parsed(text: str, name: str) -> ET.Element:
    """Parse an SVG, and return its root. Refuse what is unsafe or can't be drawn."""
    # Illustrator declares plain entities, which are harmless.
    if len(_PLAIN_ENTITY.findall(text)) != text.count("<!ENTITY"):
        raise InputError(f"{name} has nested or external entities. Save it as plain SVG.")
    try:
        root = ET.fromstring(text.lstrip())
    except ET.ParseError as error:
        raise InputError(f"The SVG {name} is damaged: {error}.") from None
    for element in _elements(root, name):
        if "}" not in element.tag:  # pasted out of a web page, with no namespace
            element.tag = f"{{{NAMESPACE}}}{element.tag}"
        _check_links(element, name)
    if not root.tag.endswith("}svg"):
        raise InputError(f"{name} holds markup, but is not an SVG file.")
    return root


def _elements(root: ET.Element, name: str) -> Iterator[ET.Element]:
    """Yield every element, breadth first, and refuse a drawing that nests too deeply."""
    generation = [root]
    for _ in range(limits.NESTING):
        yield from generation
        generation = [child for element in generation for child in element]
    if generation:
        raise InputError(f"{name} nests more than {limits.NESTING} levels deep. Ungroup it.")


def local_name(element: ET.Element) -> str:
    """Return an element's tag, without its namespace."""
    return element.tag.rpartition("}")[2]


def _check_links(element: ET.Element, name: str) -> None:
    """Refuse an element that would read another file or a URL, and mend a mislabelled picture."""
    if local_name(element) == "a":  # a hyperlink is never followed
        return
    for key, target in element.items():
        if key.endswith("href") and target.startswith(_AS_PHOTOSHOP_WRITES):
            element.set(key, "data:image/" + target.removeprefix(_AS_PHOTOSHOP_WRITES))
        if key.endswith("href") and not _EMBEDDED.match(element.attrib[key]):
            raise InputError(
                f"{name} links to {target[:60]!r}, and an SVG here reads no other file. "
                "Embed that as PNG or JPEG, or remove it."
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
