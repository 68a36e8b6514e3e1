"""Drawings as the pages of a vector PDF, with every font embedded."""

import hashlib
import io
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc, pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from mazesmith.core.files.disk import read_bytes
from mazesmith.core.fonts.glyphs import default_font_file
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.heart import HEART_SIGNS
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.overrides import setting
from mazesmith.export.drawing.model import PAPER, Drawing, Label, Layer, Picture
from mazesmith.export.drawing.page.paper import check_pdf_page

POINTS_PER_MM = 72 / 25.4

_CAPS = {"butt": 0, "round": 1, "square": 2}
_MITRED, _ROUND_JOIN = 0, 1
_INVISIBLE = 3  # a mode of rendering text
_SIMPLE_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")


class _NoInfo(pdfdoc.PDFInfo):  # type: ignore[misc]
    """An empty dictionary of metadata."""

    def format(self, document: Any) -> Any:
        return pdfdoc.PDFDictionary({}).format(document)


@setting(rl_config, "useA85", False)  # ASCII85 is slow, and makes files larger
def pdf_bytes(pages: Iterable[Drawing], for_press: bool = False) -> bytes:
    """Write one page for each drawing. `for_press` has no metadata, transparency or unseen text."""
    file = io.BytesIO()
    # Left alone, reportlab names Helvetica on every page and does not embed it.
    first_font = _embedded(default_font_file(bold=False))
    canvas = Canvas(file, invariant=True, pageCompression=True, initialFontName=first_font)
    for number, page in enumerate(pages):
        check_pdf_page((page.width, page.height))
        if number == 0:
            canvas.setTitle(page.title or "Maze")
        _draw(canvas, page, for_press)
        canvas.showPage()
    canvas.setCreator("mazesmith")
    canvas.setAuthor("")
    canvas.setSubject("")
    if for_press:
        canvas._doc.info = _NoInfo()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, page: Drawing, for_press: bool) -> None:
    canvas.setPageSize((page.width * POINTS_PER_MM, page.height * POINTS_PER_MM))
    if page.background not in (None, PAPER):
        canvas.setFillColor(page.background)
        canvas.rect(0, 0, page.width * POINTS_PER_MM, page.height * POINTS_PER_MM, 0, 1)
    for part in page.in_order():
        if isinstance(part, Picture):
            _draw_picture(canvas, part, page, for_press)
        else:
            _draw_layer(canvas, part, page.height)
    for label in page.labels:
        _draw_label(canvas, label, page.height, for_press)


def _draw_picture(canvas: Canvas, picture: Picture, page: Drawing, for_press: bool) -> None:
    image = Image.open(io.BytesIO(picture.png)).convert("RGBA")
    if for_press:
        paper = Image.new("RGBA", image.size, PAPER)  # on a cover too, it lies on white
        image = Image.alpha_composite(paper, image).convert("RGB")
    (x, y), (width, height) = picture.corner, picture.size
    box = (mm * POINTS_PER_MM for mm in (x, page.height - y - height, width, height))
    canvas.drawImage(ImageReader(image), *box, mask="auto")


def _draw_layer(canvas: Canvas, layer: Layer, page_height: float) -> None:
    if not len(layer.strokes):
        return
    canvas.setFillColor(layer.colour)
    paint = "f"  # PDF's operators fill (f), stroke (S) or do both (B)
    if layer.width is not None:
        canvas.setStrokeColor(layer.colour)
        canvas.setLineWidth(layer.width * POINTS_PER_MM)
        canvas.setLineCap(_CAPS[layer.cap])
        canvas.setLineJoin(_MITRED if layer.cap == "square" else _ROUND_JOIN)
        paint = "B" if layer.filled else "S"
    canvas.addLiteral(f"{_path(layer.strokes, page_height)}\n{paint}")


def _path(strokes: Strokes, page_height: float) -> str:
    """Write path operators. Each arc is one cubic, off by 0.03% of a quarter circle's radius."""
    begins, ends = strokes.begins, strokes.points @ (1, 1j)
    chords = np.diff(strokes.points, axis=0, prepend=strokes.points[:1])
    half = arcs.half_sweeps(chords, np.where(begins, 0, strokes.curvature))
    handle = chords @ (1, 1j) / (3 * np.cos(half / 2) ** 2)
    controls = np.column_stack(
        (np.roll(ends, 1) + handle * np.exp(-1j * half), ends - handle * np.exp(1j * half), ends)
    )
    rows = np.stack((controls.real, page_height - controls.imag), axis=2).reshape(-1, 6)
    steps = []
    for row, bends, is_first in zip(
        (rows * POINTS_PER_MM).tolist(), half.tolist(), begins.tolist(), strict=True
    ):
        if bends:
            steps.append("{:.2f} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} c".format(*row))
        else:
            steps.append(f"{row[4]:.2f} {row[5]:.2f} {'m' if is_first else 'l'}")
    for last in (strokes.offsets[1:] - 1)[strokes.closed].tolist():
        steps[last] += " h"
    return "\n".join(steps)


def _draw_label(canvas: Canvas, label: Label, page_height: float, for_press: bool) -> None:
    """Draw words as text; or if they need shaping or several fonts, as outlines."""
    face = label.typeface
    is_text = _is_simple(label.text) and not face.lacks(label.text)
    font = _embedded(face.file) if is_text and face.file else None
    if for_press and not font:  # a press allows nothing invisible
        _draw_layer(canvas, label.outlines(), page_height)
        return
    canvas.saveState()
    if font:
        canvas.drawText(_text_object(canvas, label, font, page_height))
    else:
        # Unseen text lies under the outlines, so that the words can be found and copied.
        unseen = _text_object(canvas, label, None, page_height)
        canvas.addLiteral(f"/Span <</ActualText <FEFF{label.text.encode('utf-16-be').hex()}>>> BDC")
        canvas.drawText(unseen)
        canvas.addLiteral("EMC")
        _draw_layer(canvas, label.outlines(), page_height)
    canvas.restoreState()


def _text_object(canvas: Canvas, label: Label, font: str | None, page_height: float) -> Any:
    """Set a label at exactly its own width. With no font, set invisible stand-ins."""
    words = label.text if font else "?" * len(label.text)
    name = font or _embedded(default_font_file(bold=False))
    size, width = label.size * POINTS_PER_MM, label.width * POINTS_PER_MM
    x, y = label.middle
    text = canvas.beginText(x * POINTS_PER_MM - width / 2, (page_height - y) * POINTS_PER_MM)
    text.setFont(name, size)
    text.setFillColor(label.colour)
    text.setHorizScale(100 * width / max(pdfmetrics.stringWidth(words, name, size), 1e-6))
    text.setTextRenderMode(0 if font else _INVISIBLE)
    text.textOut(words)
    return text


def _is_simple(text: str) -> bool:
    """Tell whether each character is one glyph, from left to right."""
    return not set(text) & set(HEART_SIGNS) and all(
        unicodedata.name(character, "").startswith(_SIMPLE_SCRIPTS)
        or (unicodedata.category(character)[0] in "NPSZ" and ord(character) < 0x3000)
        for character in text
    )


def _embedded(path: Path) -> str | None:
    """Register a font and return its name, or None if it can't be embedded (PostScript, say)."""
    data = read_bytes(path)
    name = f"mazesmith-{hashlib.sha256(data).hexdigest()[:16]}"
    if name not in pdfmetrics.getRegisteredFontNames():
        try:
            pdfmetrics.registerFont(ttfonts.TTFont(name, io.BytesIO(data)))
        except Exception:  # reportlab raises errors of many types on fonts that it can't take
            return None
    return name
