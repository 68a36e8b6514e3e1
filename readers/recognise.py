"""Detecting a maze file's format from its content, and calling the right reader."""

import re

from mazesmith.core.errors import InputError, OptionError, explained_by
from mazesmith.core.files.text import decode
from mazesmith.core.files.text_size import check_text_size
from mazesmith.core.maze import FORMAT_NAME
from mazesmith.core.messages import Named
from mazesmith.core.places import Place
from mazesmith.readers.puzzle import Puzzle, ReadingOptions
from mazesmith.readers.text import arrays, moving_ai, thin_walls
from mazesmith.readers.text.dicts import read_dict
from mazesmith.readers.text.edge_lists import read_edge_list
from mazesmith.readers.text.grids import GridReader
from mazesmith.readers.text.named_ends import with_named_ends
from mazesmith.readers.text.pastes import as_typed, without_fences
from mazesmith.readers.text.symbols import FLOORS, FULL_WIDTH, MARKERS, WALLS
from mazesmith.readers.text.wall_masks import read_wall_masks

_PLAIN_ROWS = re.compile(
    rf"(?im)(?:^[{re.escape(WALLS + FLOORS + MARKERS)}+|,;\t]{{2,}}$\n*){{3,}}"
)


def read_puzzles(
    data: bytes,
    options: ReadingOptions,
    name: str,
    ends: tuple[Place | None, Place | None] = (None, None),
) -> list[Puzzle]:
    """Only a picture is read with its `ends` in mind."""
    from mazesmith.core.pictures.bitmaps import is_picture

    text, notes = (None, ()) if is_picture(data) else decode(data, name, options.encoding)
    if is_picture(data) or (text and re.search(r"<svg[\s>]", text[:2000])):
        from mazesmith.core.pictures.svg import picture_in
        from mazesmith.readers.pictures.read import read_picture

        options.refuse_wall_chars(f"{name} is a picture")
        if options.directed or (options.encoding and not text):
            option = Named("directed" if options.directed else "encoding")
            raise OptionError.about("{} is for text, and {} is a picture.", option, name)
        picture, notes = picture_in(data, name, options.encoding, None)
        return [read_picture(picture, options.invert, ends, name).noted(*notes)]
    if text is None or "\0" in text:
        raise InputError.about(
            "{} is neither text nor a PNG, JPEG, WebP or GIF picture. "
            "If it is text, give --encoding.",
            name,
        )
    with explained_by(notes):
        return [it.noted(*notes) for it in _read_text(text, options, name)]


def _read_text(text: str, options: ReadingOptions, name: str) -> list[Puzzle]:
    if options.invert:
        raise OptionError.about("--invert is for pictures, and {} is text. Use --wall-chars.", name)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    check_text_size(text, name)
    text = without_fences(text)
    if options.directed:
        if options.wall_chars or not (graph := read_edge_list(text, True, name)):
            raise OptionError.about("--directed is for a list of edges, which {} is not.", name)
        return [graph]

    if moving_ai.is_scenario_file(text):
        raise InputError.about("{} lists scenarios. Give its map, with --scenarios={}.", name, name)
    if moving_ai.is_map(text):
        return [moving_ai.read_map(text, options.wall_chars, name)]
    if f'"{FORMAT_NAME}"' in text and (opening := arrays.DICT.search(text)):
        return [read_dict(text[opening.start() :], options, name)]
    try:
        first, *others = _mazes_among_text(text, options, name)
    except InputError:
        plain, notes = as_typed(text, keeps_symbols=bool(options.wall_chars))
        if plain == text:
            raise
        first, *others = _mazes_among_text(plain, options, name)
        first = first.noted(*notes)
    return [with_named_ends(first, text, name), *others]


def _mazes_among_text(text: str, options: ReadingOptions, name: str) -> list[Puzzle]:
    """Read the longest array or dict in the text, or else its thin-wall mazes or grids.

    The longest is taken because pasted code and exercises have other brackets too.
    """
    literals = arrays.literals(text)
    line, literal = max(literals, key=lambda it: len(it[1]), default=(0, ""))
    if literal and not _has_longer_grid(text, literal):
        if arrays.is_array(literal) and not arrays.DICT.match(literal):
            puzzle = arrays.read_array(literal, options.wall_chars, name)
        else:
            puzzle = read_dict(literal, options, name)
        note = f"Read only the longest array or dict in {name}, which begins on line {line}."
        return [puzzle.noted(note) if len(literals) > 1 else puzzle]
    as_written, text = text, text.translate(FULL_WIDTH)
    wall_chars = options.wall_chars and options.wall_chars.translate(FULL_WIDTH)
    if not wall_chars and (masks := read_wall_masks(text, name)):
        return [masks]
    if not wall_chars and (graph := read_edge_list(as_written, False, name)):
        return [graph]
    if thin_walls.has_thin_walls(text) and not options.wall_chars:
        return thin_walls.read_thin_walls(text, name)
    return GridReader(text.split("\n"), wall_chars, name).puzzles()


def _has_longer_grid(text: str, literal: str) -> bool:
    """Whether the text has a plain grid longer than the literal. One-symbol banners don't count."""
    grids = _PLAIN_ROWS.findall(text.replace(literal, "")) if literal in text else []
    return any(len(grid) > len(literal) and len(set(grid) - {" ", "\n"}) > 1 for grid in grids)
