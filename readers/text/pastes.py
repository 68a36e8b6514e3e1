"""Undoing what a document or a chat did to a maze that was pasted out of it."""

import json
import re
from itertools import count, islice
from string import ascii_uppercase

from mazesmith.readers.text.box_drawing import as_thin_walls
from mazesmith.readers.text.symbols import EMOJI, FULL_WIDTH

# What a grid is pasted between: a Markdown fence, or the quotes of a long string.
_FENCE = re.compile(
    r"""(?m)^[ \t]*```\w*[ \t]*$|^[\w ]*=[ r]*(["'])\1\1\\?|(["'])\2\2[\w.()]*[ \t]*$"""
)
_QUOTED = re.compile(r"(?m)(?:^>(?: .*)?$\n?){2,}")
_TABLE = re.compile(
    r"(?m)^[ \t]*\|.*\n[ \t]*\|(?: *:?-+:? *\|)+(?: *:?-+:?)?[ \t]*$(?:\n[ \t]*\|.*)+"
)
_LISTING = re.compile(r"\s*(\w[\w ]{0,40}?)\s*(?::|->|\N{RIGHTWARDS ARROW})\s*\[?([\w ,]*)\]?\s*")
_CURLY_QUOTES = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}


def without_fences(text: str) -> str:
    """Remove code fences, triple quotes and invisible characters."""
    return _FENCE.sub("", text).replace("\N{ZERO WIDTH SPACE}", "").replace("\ufe0f", "")


def as_typed(text: str, keeps_symbols: bool) -> tuple[str, list[str]]:
    """Undo quoting, tables, emoji and box drawing. Returns plain text, and notes on any guess.

    This is the fallback for a text that can't be read as it is.
    """
    notes: list[str] = []
    text = _QUOTED.sub(lambda quote: re.sub(r"(?m)^> ?", "", quote[0]), text)
    text = without_fences(text).translate(_CURLY_QUOTES | FULL_WIDTH)
    text = _TABLE.sub(lambda table: _table_rows(table[0], notes), text)
    if keeps_symbols:
        return text, notes
    for (marker, pictures), end in zip(EMOJI.items(), ("start", "goal"), strict=True):
        for picture in (it for it in pictures if text.count(it) == 1):
            text = text.replace(picture, marker)
            notes.append(f"Took {picture} as the {end}.")
    return _listed_graph(text, notes) or as_thin_walls(text), notes


def _table_rows(table: str, notes: list[str]) -> str:
    """Convert a Markdown table to comma-separated rows, dropping a blank or numbered heading."""
    head, _, *body = (
        [re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()) for cell in row.split("|")]
        for row in (line.strip()[1:].removesuffix("|") for line in table.split("\n"))
    )
    if any(len(cell) > 1 for row in body for cell in row[1:]):
        return table
    if not "".join(head) or (len(head) > 2 and (_is_numbering(head) or _is_numbering(head[1:]))):
        notes.append("Took the table's first row as its heading.")
        return "\n".join(map(",".join, body))
    return "\n".join(map(",".join, [head, *body]))


def _is_numbering(labels: list[str]) -> bool:
    """Whether labels count up from 0, 1 or A. It takes three, as a grid row may hold 0 and 1."""
    rulers = (map(str, count(0)), map(str, count(1)), ascii_uppercase)
    return len(labels) > 2 and any(labels == list(islice(it, len(labels))) for it in rulers)


def _listed_graph(text: str, notes: list[str]) -> str | None:
    """Convert lines such as `A: B, C` to JSON. None unless every line but a title is like that."""
    lines = [line for line in text.split("\n") if line.strip()]
    if lines and not re.search(r"(:|->|\N{RIGHTWARDS ARROW})\s*\S", lines[0]):
        lines = lines[1:]
    found = [match for line in lines if (match := _LISTING.fullmatch(line))]
    has_commas = any("," in it[2] or " " in it[1] for it in found)
    parted = (it[2].split("," if has_commas else None) for it in found)
    lists = [[name.strip() for name in names if name.strip()] for names in parted]
    graph = dict(zip((it[1] for it in found), lists, strict=True))
    if len(graph) != len(lines) or not _is_unweighted_graph(graph):
        return None
    if not has_commas and any(len(names) > 1 for names in lists):
        notes.append("Took each word as a node. If a name has a space in it, part them by commas.")
    return json.dumps(graph)


def _is_unweighted_graph(graph: dict[str, list[str]]) -> bool:
    """Rule out numbered grid rows, which repeat cells, and weights, which would pass for nodes."""
    others = {name for names in graph.values() for name in names}
    has_weights = len({name.isdigit() for name in (*graph, *others)}) > 1 or any(
        re.search(r" \d+$", name) for name in others - set(graph)
    )
    repeats = any(len({node, *names}) <= len(names) for node, names in graph.items())
    return bool(others & set(graph)) and not has_weights and not repeats
