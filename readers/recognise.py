"""Detecting a maze file's format from its content, and calling the right reader."""

import re

from mazesmith.core.errors import InputError, OptionError, explained_by
from mazesmith.core.files.text import decode
from mazesmith.core.files.text_size import check_text_size
from mazesmith.core.maze import FORMAT_NAME, Maze
from mazesmith.core.messages import Message, Named
from mazesmith.core.pictures.names import PICTURE_KINDS
from mazesmith.core.places import Place
from mazesmith.readers.puzzle import Puzzle, ReadingOptions
from mazesmith.readers.text import arrays, moving_ai, postless, thin_walls
from mazesmith.readers.text.costs import read_costs
from mazesmith.readers.text.dicts import read_dict
from mazesmith.readers.text.edge_lists import read_edge_list
from mazesmith.readers.text.grids import GridReader
from mazesmith.readers.text.named_ends import with_named_ends
from mazesmith.readers.text.pastes import as_typed, without_fences
from mazesmith.readers.text.symbols import FLOORS, FULL_WIDTH, MARKERS, WALLS
from mazesmith.readers.text.wall_masks import read_wall_masks

_SVG_HEAD = 2000  # characters within which an SVG's root comes, after any prologue and comments
_HEADING = re.compile(r"\s*(?:[A-Za-z_]{2,}[ ,;\t]+){3,}[A-Za-z_]+")
_NEGATIVE = re.compile(r"-[0-9]+[ \t,;]+[-0-9]")  # before another number
# Three or more lines of nothing but a grid's symbols and separators.
_PLAIN_ROWS = re.compile(
    rf"(?im)(?:^[{re.escape(WALLS + FLOORS + MARKERS)}+|,;\t]{{2,}}$\n*){{3,}}"
)


def read_puzzles(
    data: bytes,
    options: ReadingOptions,
    name: str,
    ends: tuple[Place | None, Place | None] = (None, None),
) -> list[Puzzle]:
    """Read every maze or graph in a file. Only a picture is read with its `ends` in mind."""
    from mazesmith.core.pictures.opening import is_picture
    from mazesmith.core.pictures.pdf import is_pdf

    if options.page and not is_pdf(data):
        raise OptionError.about("--page is for a PDF, which {} is not.", name)
    if is_picture(data):
        return [_read_picture(data, options, name, ends, is_svg=False)]
    text, notes = decode(data, name, options.encoding)
    if text and re.search(r"<svg[\s>]", text[:_SVG_HEAD]):
        return [_read_picture(data, options, name, ends, is_svg=True)]
    # No maze has a null character, and in a grid it would pass for a short row's padding.
    if text is None or "\0" in text:
        raise InputError.about(
            f"{{}} is neither text nor a picture: {PICTURE_KINDS}. If it is text, give --encoding.",
            name,
        )
    with explained_by(notes):
        return [puzzle.noted(*notes) for puzzle in _read_text(text, options, name)]


def _read_picture(
    data: bytes,
    options: ReadingOptions,
    name: str,
    ends: tuple[Place | None, Place | None],
    is_svg: bool,
) -> Puzzle:
    from mazesmith.core.pictures.opening import picture_in
    from mazesmith.readers.pictures.read import read_picture

    options.refuse_wall_chars(f"{name} is a picture")
    if options.directed or (options.encoding and not is_svg):
        option = Named("directed" if options.directed else "encoding")
        raise OptionError.about("{} is for text, and {} is a picture.", option, name)
    picture, notes = picture_in(data, name, options.encoding, None, options.page)
    if options.page:
        name = f"page {options.page} of {name}"
    with explained_by(notes):
        return read_picture(picture, options.invert, ends, name).noted(*notes)


def _read_text(text: str, options: ReadingOptions, name: str) -> list[Puzzle]:
    """Read a text in a format that declares itself, or else look for mazes in it."""
    if options.invert:
        raise OptionError.about("--invert is for pictures, and {} is text. Use --wall-chars.", name)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    check_text_size(text, name)
    text = without_fences(text)
    if options.directed:
        graph = None if options.wall_chars else read_edge_list(text, name, directed=True)
        if graph is None:
            raise OptionError.about("--directed is for a list of edges, which {} is not.", name)
        return [graph]

    if moving_ai.is_scenario_file(text):
        raise InputError.about("{} lists scenarios. Give its map, with --scenarios={}.", name, name)
    if moving_ai.is_map(text):
        return [moving_ai.read_map(text, options.wall_chars, name)]
    if f'"{FORMAT_NAME}"' in text and (opening := arrays.DICT.search(text)):
        return [read_dict(text[opening.start() :], options, name)]
    first, *others = _find_mazes_even_if_pasted(text, options, name)
    return [with_named_ends(first, text, name), *others]


def _find_mazes_even_if_pasted(text: str, options: ReadingOptions, name: str) -> list[Puzzle]:
    """Look for mazes in the text as it is, and failing that, with the marks of pasting undone."""
    try:
        return _find_mazes(text, options, name)
    except InputError:
        plain, notes = as_typed(text, keeps_symbols=bool(options.wall_chars))
        if plain == text:
            raise
        first, *others = _find_mazes(plain, options, name)
        return [first.noted(*notes), *others]


def _find_mazes(text: str, options: ReadingOptions, name: str) -> list[Puzzle]:
    """Try each format in turn. Grids of blocks come last, since most texts could pass for one."""
    if puzzle := _read_longest_literal(text, options, name):
        return [puzzle]
    narrow = text.translate(FULL_WIDTH)
    wall_chars = options.wall_chars.translate(FULL_WIDTH) if options.wall_chars else None
    # As blocks, a maze without posts would be open at its corners, whichever walls were named.
    may_be_thin = set(wall_chars or "") <= set(postless.WALL_SYMBOLS)
    if may_be_thin and (posted := postless.with_posts(narrow, name)):
        return thin_walls.read_thin_walls(posted, name)
    if not wall_chars:
        if puzzle := read_wall_masks(narrow, name):
            return [puzzle]
        if thin_walls.has_thin_walls(narrow):
            return thin_walls.read_thin_walls(narrow, name)
    puzzle = read_costs(narrow, wall_chars, name)
    if not wall_chars and not (puzzle and _are_surely_costs(puzzle, narrow)):
        graph = read_edge_list(text, name, directed=False)  # names stay as they are written
        if graph and puzzle:
            note = "Read the rows as edges. If they are a grid of costs, give --wall-chars=-."
            graph = graph.noted_first(Message(note))
        puzzle = graph or puzzle
    return [puzzle] if puzzle else GridReader(narrow.split("\n"), wall_chars, name).puzzles()


def _are_surely_costs(puzzle: Puzzle, text: str) -> bool:
    """Tell a grid of costs from edges, which have three columns or a heading, and no negatives."""
    assert isinstance(puzzle.subject, Maze) and puzzle.subject.blocks is not None
    has_heading = bool(_HEADING.match(text))
    return (puzzle.subject.blocks.shape[1] > 3 and not has_heading) or bool(_NEGATIVE.search(text))


def _read_longest_literal(text: str, options: ReadingOptions, name: str) -> Puzzle | None:
    """Read the longest array or dict in the text. Return None if none is likely to be the maze.

    The longest is taken because pasted code and exercises have other brackets too.
    """
    literals = arrays.find_literals(text)
    if not literals:
        return None
    line, literal = max(literals, key=lambda found: len(found.text))
    if _has_longer_grid(text, literal):
        return None
    if arrays.is_array(literal) and not arrays.DICT.match(literal):
        puzzle = arrays.read_array(literal, options.wall_chars, name)
    else:
        puzzle = read_dict(literal, options, name)
    if len(literals) == 1:
        return puzzle
    note = f"Read only the longest array or dict in {name}, which begins on line {line}."
    return puzzle.noted(note)


def _has_longer_grid(text: str, literal: str) -> bool:
    """Tell whether the text has a plain grid longer than the literal. A banner doesn't count."""
    if literal not in text:  # it was pieced together
        return False
    for grid in _PLAIN_ROWS.findall(text.replace(literal, "")):
        symbols = set(grid) - {" ", "\n"}
        if len(grid) > len(literal) and len(symbols) > 1:
            return True
    return False
