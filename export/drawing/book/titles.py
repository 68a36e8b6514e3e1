"""The pages that hold no puzzle: a book's title, notice, owner, rules, contents and openers.

Lengths are in mm, and `page` is a page's number. Each page is laid out in proportion to the paper
and to the size of its heading, its `em`. The proportions are matters of typographic taste; one that
places a single thing stands on the line that names that thing.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import shapely

from mazesmith.core.errors import OptionError
from mazesmith.export.drawing.book.pages import (
    LEFT,
    RIGHT,
    RULE_WIDTH,
    SMALL_PRINT,
    Pages,
    horizontal_line,
)
from mazesmith.export.drawing.model import Drawing, Label, Layer, Point
from mazesmith.export.drawing.page.paragraphs import wrapped
from mazesmith.export.drawing.page.sheet import fitted
from mazesmith.export.geometry.polygons import grown, outlines

MOST_CONTENTS = 20  # chapters: a book with more has no table of contents, which is a single page

_TITLE_PAGE = 1
_NOTICE_PITCH = 1.7 * SMALL_PRINT  # mm from one line of the notice to the next
_ORNAMENT_WIDTH = 0.72  # of the width between the margins
_ORNAMENT_HEIGHT = 0.48  # of the height between them, clear of the subtitle and the author
_RULE_PICTURE_SHARE = 0.62  # of the height for each rule; its sentence has the rest


class ContentsLine(NamedTuple):
    title: str
    font: Path | None
    page: int


def title_page(pages: Pages, title: str, subtitle: str, author: str, ornament: Drawing) -> Drawing:
    """Draw the title, the subtitle, the ornament and the author, from the top down."""
    height = pages.text_height
    em = min(pages.text_width / 9.5, height / 14)
    small_size = 0.33 * em
    title_y = pages.margin + 0.16 * height
    ornament_y = pages.margin + 0.58 * height
    author_y = pages.margin + 0.92 * height

    labels = _one_or_two_lines(pages, title, title_y, em, bold=True)
    if subtitle:
        subtitle_y = labels[-1].at[1] + 1.05 * em
        labels += _one_or_two_lines(pages, subtitle, subtitle_y, small_size)
    if author:
        labels += _one_or_two_lines(pages, author, author_y, small_size)
    sheet = holding_centred(pages.blank_page(), ornament, (pages.middle(_TITLE_PAGE), ornament_y))
    return sheet.labelled(*labels)


def ornament_room(pages: Pages) -> Point:
    """Return the space for the maze on the title page."""
    return _ORNAMENT_WIDTH * pages.text_width, _ORNAMENT_HEIGHT * pages.text_height


def notice_page(pages: Pages, page: int, lines: Sequence[str]) -> Drawing:
    """Draw lines of small print at the foot of a page."""
    top = pages.paper[1] - pages.margin - _NOTICE_PITCH * len(lines)
    if top < pages.margin:
        raise OptionError.about("The --notice has too many lines for the page. Give fewer.")
    labels = [
        pages.centred(page, " ".join(line.split()), top + _NOTICE_PITCH * row, SMALL_PRINT)
        for row, line in enumerate(lines)
    ]
    return pages.blank_page().labelled(*labels)


def owner_page(pages: Pages, page: int, ornament: Drawing) -> Drawing:
    """Draw a rounded frame with a line to write a name on, and the ornament below it."""
    x = pages.middle(page)
    em = pages.text_width / 14  # also the radius of the frame's corners
    half_width = 0.45 * pages.text_width
    top = 0.14 * pages.paper[1]
    bottom = 0.4 * pages.paper[1]
    words_y = top + 0.33 * (bottom - top)
    line_y = top + 0.78 * (bottom - top)
    half_line = 0.8 * half_width
    longest_words = 1.8 * half_width
    ornament_y = 0.68 * pages.paper[1]

    core = shapely.box(x - half_width + em, top + em, x + half_width - em, bottom - em)
    frame = Layer("frame", outlines(grown(core, em)), pages.ink, 4 * RULE_WIDTH)
    line = horizontal_line(x - half_line, x + half_line, line_y)
    rule = Layer("rule", line, pages.ink, 2 * RULE_WIDTH)
    words = pages.centred(page, pages.voice.say("belongs_to"), words_y, em, bold=True)
    sheet = replace(pages.blank_page(), layers=(frame, rule)).labelled(words.within(longest_words))
    return holding_centred(sheet, ornament, (x, ornament_y))


def rule_room(pages: Pages, count: int, share: float) -> Point:
    """Return the space for the picture of each of so many rules, on this share of a page."""
    heading_height = pages.text_width / 7
    height = share * pages.text_height - heading_height
    widest = 0.8 * pages.text_width
    tallest = 0.9 * pages.text_width
    return widest, min(_RULE_PICTURE_SHARE * height / count, tallest)


def with_rules(
    sheet: Drawing, pages: Pages, page: int, rules: Sequence[tuple[str, Drawing]]
) -> Drawing:
    """Add the rules of the game at the top of a sheet: each a sentence over a small solved maze."""
    x = pages.middle(page)
    em = min(pages.text_width / 14, pages.paper[1] / 20)
    sentence_ems = 0.5 if len(rules) == 1 else 0.36
    sentence_size = max(SMALL_PRINT, em * sentence_ems)
    sentence_width = 0.95 * pages.text_width
    space_above_sentence = (2.2 if len(rules) == 1 else 3.6) * sentence_size
    space_below_heading = 0.4 * em

    y = pages.margin + 1.2 * em
    heading = pages.centred(page, pages.voice.say("how_to_play"), y, em, bold=True)
    sheet = sheet.labelled(heading)
    y += space_below_heading
    for sentence, picture in rules:
        at = (x, y + space_above_sentence)
        unbroken = pages.voice.label("rule", sentence, at, sentence_size, pages.ink)
        lines = wrapped(unbroken, sentence_width)
        last_baseline = lines[-1].at[1] if lines else y
        y = last_baseline + sentence_size
        sheet = sheet.holding(picture, (x - picture.width / 2, y)).labelled(*lines)
        y += picture.height
    return sheet


def contents_page(pages: Pages, page: int, lines: Sequence[ContentsLine]) -> Drawing:
    """Draw the table of contents, with titles on the left and page numbers on the right."""
    em = min(pages.paper) / 22
    top = pages.margin + 0.16 * pages.text_height
    first_row = 2  # after the heading and an empty row
    pitch = min(1.25 * em, (pages.paper[1] - pages.margin - top) / (len(lines) + first_row))
    size = max(SMALL_PRINT, 0.45 * pitch)
    half_width = 0.38 * pages.text_width
    left = pages.middle(page) - half_width
    right = pages.middle(page) + half_width
    number_width = 3 * size

    labels = [pages.centred(page, pages.voice.say("contents"), top, em, bold=True)]
    for row, line in enumerate(lines, start=first_row):
        y = top + row * pitch
        chapter_voice = pages.for_chapter(line.title, line.font).voice
        title = chapter_voice.label("words", line.title, (left, y), size, pages.ink, LEFT)
        labels.append(fitted(title, right - left - number_width))
        labels.append(pages.voice.label("page", str(line.page), (right, y), size, pages.ink, RIGHT))
    return pages.blank_page().labelled(*labels)


def opener_page(pages: Pages, page: int, title: str, numbers: range) -> Drawing:
    """Draw the first page of a part: its title over the span of its puzzles, numbered from 0."""
    x = pages.middle(page)
    em = min(pages.paper) / 15
    title_y = 0.4 * pages.paper[1]
    rule_y = title_y + 0.7 * em
    span_y = title_y + 1.5 * em
    span_size = 0.36 * em

    if len(numbers) > 1:
        span = pages.voice.say("span", first=numbers[0] + 1, last=numbers[-1] + 1)
    else:
        span = pages.voice.say("maze", number=numbers[0] + 1)
    rule = Layer("rule", horizontal_line(x - em, x + em, rule_y), pages.ink, RULE_WIDTH)
    span_label = pages.centred(page, span, span_y, span_size)
    title_label = pages.centred(page, title, title_y, em, bold=True)
    return replace(pages.blank_page(), layers=(rule,)).labelled(title_label, span_label)


def holding_centred(sheet: Drawing, picture: Drawing, middle: Point) -> Drawing:
    """Lay a picture on a sheet, with its middle at this point."""
    x, y = middle
    return sheet.holding(picture, (x - picture.width / 2, y - picture.height / 2))


def _one_or_two_lines(
    pages: Pages, text: str, y: float, size: float, bold: bool = False
) -> list[Label]:
    """Centre text at `y` on the title page, in two balanced lines if it is too wide for one."""
    rows = [text]
    whole = pages.voice.label("words", text, (0, 0), max(size, SMALL_PRINT), pages.ink, bold=bold)
    if len(text.split()) > 1 and whole.width > pages.text_width:
        rows = _split_in_half(text)
    labels = [pages.centred(_TITLE_PAGE, row, y, size, bold) for row in rows]
    size = min(label.size for label in labels)  # each has shrunk to fit, and they should match
    half_pitch = 0.6 * size
    baselines = [y] if len(rows) == 1 else [y - half_pitch, y + half_pitch]
    return [
        replace(label, size=size, at=(label.at[0], baseline))
        for label, baseline in zip(labels, baselines, strict=True)
    ]


def _split_in_half(text: str) -> list[str]:
    """Cut text of several words at the space that is nearest to its middle."""
    words = text.split()

    def imbalance(cut: int) -> int:
        return abs(2 * len(" ".join(words[:cut])) - len(text))

    cut = min(range(1, len(words)), key=imbalance)
    return [" ".join(words[:cut]), " ".join(words[cut:])]
