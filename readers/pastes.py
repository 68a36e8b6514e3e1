"""Undoing what a document or a chat did to a maze that was pasted out of it."""

import json
import re

from mazesmith.readers.box_drawing import as_thin_walls

# What a grid is pasted between: a Markdown fence, or the quotes of a long string.
_FENCE = re.compile(
    r"""(?m)^[ \t]*```\w*[ \t]*$|^[\w ]*=[ r]*(["'])\1\1\\?|(["'])\2\2[\w.()]*[ \t]*$"""
)
_QUOTED = re.compile(r"(?m)(?:^>(?: .*)?$\n?){2,}")
_TABLE = re.compile(r"(?m)^[ \t]*\|.*\n[ \t]*\|(?: *:?-+:? *\|)+[ \t]*$(?:\n[ \t]*\|.*)+")
_LISTING = re.compile(r"\s*(\w{1,20})\s*(?::|->|\N{RIGHTWARDS ARROW})([\w\s,]*|\s*\[[\w\s,]*\]\s*)")
_TYPOGRAPHY = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"', 0x200B: None, 0xFE0F: None}
_EMOJI = {
    "S": "\N{LARGE GREEN SQUARE}\N{LARGE GREEN CIRCLE}\N{MOUSE FACE}\N{PEDESTRIAN}",
    "G": "\N{LARGE RED SQUARE}\N{LARGE RED CIRCLE}\N{CHEESE WEDGE}\N{CHEQUERED FLAG}",
}


def as_typed(text: str) -> tuple[str, tuple[str, ...]]:
    """The plain text, and notes on any guess."""
    notes = []
    if not text.isascii():
        text = as_thin_walls(text.translate(_TYPOGRAPHY))
        for (marker, pictures), end in zip(_EMOJI.items(), ("start", "goal"), strict=True):
            for picture in (it for it in pictures if it in text):
                text = text.replace(picture, marker)
                notes.append(f"Took {picture} as the {end}.")
    if ">" in text:
        text = _QUOTED.sub(lambda quote: re.sub(r"(?m)^> ?", "", quote[0]), text)
    if "|" in text:
        text = _TABLE.sub(_table_rows, text)
    return _listed_graph(text) or _FENCE.sub("", text), tuple(notes)


def _table_rows(table: re.Match[str]) -> str:
    """A Markdown table, as separated cells. Its head is a row unless it is blank or counts."""
    head, _, *body = (
        [
            re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip())
            for cell in line.strip()[1:].split("|")[:-1]
        ]
        for line in table[0].split("\n")
    )
    if any(len(cell) > 1 for row in body for cell in row[1:]):
        return table[0]
    labels = "".join(head[1:])
    numbers = "".join(map(str, range(len(head) + 1)))
    is_ruler = len(head) > 3 and (labels in numbers or labels in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    rows = body if is_ruler or not "".join(head) else [head, *body]
    return "\n".join(map(",".join, rows))


def _listed_graph(text: str) -> str | None:
    """Lines such as `A: B, C`, as JSON. Numbered rows of a grid repeat their cells, and are not."""
    lines = [line for line in _FENCE.sub("", text[:100_000]).split("\n") if line.strip()]
    found = [match for line in lines if (match := _LISTING.fullmatch(line))]
    graph = {it[1]: re.findall(r"\w+", it[2]) for it in found}
    if len(text) > 100_000 or len(graph) < max(2, len(found), len(lines) - 2):
        return None
    is_plain = all(len({node, *others}) == 1 + len(others) for node, others in graph.items())
    is_linked = any(other in graph for others in graph.values() for other in others)
    if not graph[first := next(iter(graph))] and not any(first in it for it in graph.values()):
        del graph[first]  # a title, such as "Graph:"
    return json.dumps(graph) if is_plain and is_linked else None
