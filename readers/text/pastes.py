"""Undoing what a document or a chat did to a maze that was pasted out of it."""

import json
import re
from string import ascii_uppercase

from mazesmith.readers.text.box_drawing import as_thin_walls
from mazesmith.readers.text.symbols import EMOJI, FULL_WIDTH

# What a grid is pasted between: a Markdown fence, or the quotes of a long string.
_FENCE = re.compile(
    r"""(?m)^[ \t]*```\w*[ \t]*$|^[\w ]*=[ r]*(["'])\1\1\\?|(["'])\2\2[\w.()]*[ \t]*$"""
)
# Two or more lines of a Markdown quote.
_QUOTED = re.compile(r"(?m)(?:^>(?: .*)?$\n?){2,}")
# A Markdown table: a heading, a rule such as |---|:-:|, and rows.
_TABLE = re.compile(
    r"(?m)^[ \t]*\|.*\n[ \t]*\|(?: *:?-+:? *\|)+(?: *:?-+:?)?[ \t]*$(?:\n[ \t]*\|.*)+"
)
_EMPHASISED = re.compile(r"^(\*\*|`)(?P<cell>.+)\1$")
# A line of an adjacency list, such as `A: B, C` or `A -> [B, C]`.
_LEADS_TO = r"(?::|->|\N{RIGHTWARDS ARROW})"
_LISTING = re.compile(
    rf"\s*(?P<node>\w[\w ]{{0,40}}?)\s*{_LEADS_TO}\s*\[?(?P<others>[\w ,]*)\]?\s*"
)
_CURLY_QUOTES = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}


def without_fences(text: str) -> str:
    """Remove code fences, triple quotes and invisible characters."""
    text = _FENCE.sub("", text)
    return text.replace("\N{ZERO WIDTH SPACE}", "").replace("\N{VARIATION SELECTOR-16}", "")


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
    text = _replace_emoji(text, notes)
    return _listed_graph(text, notes) or as_thin_walls(text), notes


def _replace_emoji(text: str, notes: list[str]) -> str:
    """Replace each emoji for a start or a goal by its letter, if it stands just once."""
    for marker, end in (("S", "start"), ("G", "goal")):
        for emoji in EMOJI[marker]:
            if text.count(emoji) == 1:
                text = text.replace(emoji, marker)
                notes.append(f"Took {emoji} as the {end}.")
    return text


def _table_rows(table: str, notes: list[str]) -> str:
    """Convert a Markdown table to comma-separated rows, dropping a blank or numbered heading."""
    heading, _rule, *rows = map(_table_cells, table.split("\n"))
    if any(len(cell) > 1 for row in rows for cell in row[1:]):
        return table  # it holds words, so it is no grid
    if not any(heading) or _is_numbering(heading) or _is_numbering(heading[1:]):
        notes.append("Took the table's first row as its heading.")
    else:
        rows.insert(0, heading)
    return "\n".join(",".join(row) for row in rows)


def _table_cells(line: str) -> list[str]:
    """Split a row of a Markdown table into its cells, without any bold or code marks."""
    cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    return [_EMPHASISED.sub(r"\g<cell>", cell.strip()) for cell in cells]


def _is_numbering(labels: list[str]) -> bool:
    """Tell whether labels count up from 0, 1 or A. It takes three, as a row may hold 0 and 1."""
    count = len(labels)
    from_zero = [str(number) for number in range(count)]
    from_one = [str(number + 1) for number in range(count)]
    return count > 2 and labels in (from_zero, from_one, list(ascii_uppercase[:count]))


def _listed_graph(text: str, notes: list[str]) -> str | None:
    """Convert lines such as `A: B, C` to JSON. None unless every line but a title is like that."""
    lines = [line for line in text.split("\n") if line.strip()]
    if lines and not re.search(rf"{_LEADS_TO}\s*\S", lines[0]):
        lines = lines[1:]  # a title
    listings = [listing for listing in map(_LISTING.fullmatch, lines) if listing]
    # If a node's name has a space in it, spaces can't be what parts its neighbours.
    uses_commas = any("," in listing["others"] or " " in listing["node"] for listing in listings)
    graph = {}
    for listing in listings:
        names = listing["others"].split("," if uses_commas else None)
        graph[listing["node"]] = [name.strip() for name in names if name.strip()]
    if len(graph) != len(lines) or not _is_unweighted_graph(graph):
        return None
    if not uses_commas and any(len(neighbours) > 1 for neighbours in graph.values()):
        notes.append("Took each word as a node. If a name has a space in it, part them by commas.")
    return json.dumps(graph)


def _is_unweighted_graph(graph: dict[str, list[str]]) -> bool:
    """Rule out numbered grid rows, which repeat cells, and weights, which would pass for nodes."""
    nodes = set(graph)
    neighbours = {name for names in graph.values() for name in names}
    is_linked = bool(nodes & neighbours)
    mixes_numbers_and_words = len({name.isdigit() for name in nodes | neighbours}) > 1
    ends_in_a_weight = any(re.search(r" \d+$", name) for name in neighbours - nodes)
    repeats_a_name = any(len({node, *names}) <= len(names) for node, names in graph.items())
    return is_linked and not (mixes_numbers_and_words or ends_in_a_weight or repeats_a_name)
