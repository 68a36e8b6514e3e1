"""A maze on its sheet: the paper, the title and the footer, and the sheets that go with it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.levels import levels_of
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.drape import Drape
from mazesmith.core.messages import Message, Remark
from mazesmith.core.places import place_text
from mazesmith.export.drawing.draw import Findings, draw
from mazesmith.export.drawing.frame import framed
from mazesmith.export.drawing.lesson.waiting import room_beside, with_waiting
from mazesmith.export.drawing.levels import figures, pen_and_spread
from mazesmith.export.drawing.model import Drawing, Label, Point
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.card import folded
from mazesmith.export.drawing.page.options import CARD_MARGIN, MARGIN
from mazesmith.export.drawing.page.paper import is_named, larger_papers
from mazesmith.export.drawing.walls.styles import Pen

Parts = dict[str, Drawing]  # by the ending of their file names
Machine = Callable[[Maze, Pen, Look, Solution | None], Parts]

# In mm.
PENCIL_CELL = 3.0  # the least in which a pencil line can be drawn and followed
_FINE_PEN_CELL = 2.2  # the same for a pen of 0.5 mm
_FOOTER_SIZE = 2.8
_NEARLY = 0.85  # of an age's finest cell, which is still of about that size
_FOOTER_ROOM = 7.0
_SMALLEST_TITLE = 2.5
_LEAST_ROOM = 10.0

# In sizes of the title.
_TITLE_ROOM = 1.7
_TITLE_TO_CAPTION = 1.45
_CAPTION = 0.66

_WIDEST_TITLE = 0.96  # of the room
_FOOTER_FACTS = {
    "layout": "{}",
    "grid": "{}",
    "rings": "{} rings",
    "levels": "levels {}",
    "stairs": "stairs {}",
    "algorithm": "{}",
    "route": "{}",
    "difficulty": "{}",
    "seed": "seed {}",
}


def sheets(
    maze: Maze, look: Look, findings: Findings, pen: Pen | None, machine: Machine | None = None
) -> Parts:
    """Draw the maze and its key or other parts, each on a sheet. Only a solid passes `pen`."""
    if maze.layout.drape:
        return _view_sheets(maze, maze.layout.drape, look, findings)
    inside = look.sheet.caption
    look = _turned_to_suit(maze, look.suited_to(maze))
    is_for_a_pencil = pen is None and not machine and not maze.layout.tone
    film = findings.film if findings.film and findings.film.holder else None
    room = room_beside(room_on_paper(look)) if film else room_on_paper(look)
    pen, spread = pen_and_spread(maze, look, room, pen)

    notes = (pencil_notes(pen, maze) or _age_notes(pen, look)) if is_for_a_pencil else ()
    if look.sheet.level_per_page and maze.layout.level_count == 1:
        notes += (Message("--level-per-page changes nothing: this maze has one level."),)

    def frame(part: Drawing) -> Drawing:
        tight = room is not None or look.sheet.margin is not None
        return framed(replace(part, notes=(*notes, *part.notes)), maze, pen, look, tight)

    finished = {}
    for name, levels in _parts_by_level(maze, pen, look, findings, machine).items():
        for number, figure in enumerate(figures(levels, frame, look, spread, room), start=1):
            if film:
                figure = with_waiting(figure, film, namer(maze), look, room_on_paper(look))
            ending = name if number == 1 else f"{name}-level-{number}".strip("-")
            finished[ending] = on_sheet(figure, look, _footer(maze, look, name))
    if look.sheet.fold:
        solved = [draw(level, pen, look, findings.on(level)) for level in levels_of(maze)]
        (answer,) = figures(solved, frame, look, spread, room)
        return folded(finished[""], replace(answer, notes=()), inside, look)
    return finished


def turns_of(look: Look, levels: int) -> list[Look]:
    """List the ways up that the paper may lie, the usual one first."""
    sheet = look.sheet
    if levels > 1 or sheet.landscape or sheet.portrait or not is_named(sheet.paper):
        return [look]
    return [look, look.changed(landscape=True)]


def _turned_to_suit(maze: Maze, look: Look) -> Look:
    """Turn the paper, if words or a photograph then come out larger."""
    if not (maze.traits.is_lettering or maze.traits.hides_picture or maze.layout.tone):
        return look
    span = np.ptp(maze.layout.bounds, axis=0)

    def cell_on(turned: Look) -> float:
        return float(np.min(np.divide(room_on_paper(turned) or (0, 0), span)))

    return max(turns_of(look, maze.layout.level_count), key=cell_on)


def _parts_by_level(
    maze: Maze, pen: Pen, look: Look, findings: Findings, machine: Machine | None
) -> dict[str, list[Drawing]]:
    """Draw each part, such as the puzzle and its key, once for every level."""

    def drawn(level: Maze, shown: Findings) -> Parts:
        if machine:
            return machine(level, pen, look, shown.solution)
        return {"": draw(level, pen, look, shown)}

    parts: dict[str, list[Drawing]] = {}
    for level in levels_of(maze):
        own = findings.on(level)
        if look.show.key:
            pieces, solved = drawn(level, own._replace(solution=None)), drawn(level, own)
            pieces["key"] = solved.get("base", solved[""])
        elif look.sheet.fold:
            pieces = drawn(level, own._replace(solution=None))
        else:
            pieces = drawn(level, own)
        for name, piece in pieces.items():
            parts.setdefault(name, []).append(piece)
    return parts


def namer(maze: Maze) -> Callable[[int], str]:
    """Return a function that names a cell by its place."""
    return lambda cell: place_text(maze.positions[cell])


def _view_sheets(maze: Maze, drape: Drape, look: Look, findings: Findings) -> Parts:
    """Picture a maze on a model, and any key, from six sides."""
    from mazesmith.export.drawing.views import views

    wanted = {"": findings}
    if look.show.key:
        wanted = {"": findings._replace(solution=None), "key": findings}
    room = room_on_paper(look)
    return {
        name: on_sheet(views(maze, drape, look, shown, room), look, _footer(maze, look, name))
        for name, shown in wanted.items()
    }


def pencil_notes(pen: Pen, maze: Maze) -> tuple[str, ...]:
    """Warn of cells that are too small to solve by hand."""
    if pen.cell >= PENCIL_CELL - 1e-9:
        return ()
    if maze.traits.hides_picture and pen.cell >= _FINE_PEN_CELL:
        return (Remark("To hide so much, the cells are {:.1f} mm. Use a fine pen.", pen.cell),)
    cure = "Give fewer or larger ones."
    if maze.traits.hides_picture:
        cure = "Give larger paper, or hide less."
    return (f"Cells under {PENCIL_CELL:g} mm are too small for a pencil. {cure}",)


def _age_notes(pen: Pen, look: Look) -> tuple[str, ...]:
    """Warn of cells too small for the age, as in a maze that was made with no thought of it."""
    if not look.age or look.size.cell_size or pen.cell >= _NEARLY * look.age.finest_cell:
        return ()
    return (f"Cells of {pen.cell:.1f} mm are too small for this age. Give fewer or larger ones.",)


def room_on_paper(look: Look) -> Point | None:
    """Return the space that the margins, the title and the footer leave for the maze."""
    if look.sheet.paper is None:
        return None
    width, height = look.sheet.page_size
    margin = _margin(look)
    foot = 0 if look.tool.machine or look.sheet.fold else _FOOTER_ROOM
    room = (width - 2 * margin, height - 2 * margin - head_of(look, width) - foot)
    if min(room) < _LEAST_ROOM:
        raise OptionError.about(f"--margin={margin:g} leaves no room on this paper. Give less.")
    return room


def _margin(look: Look) -> float:
    if look.sheet.margin is not None:
        return look.sheet.margin
    if look.sheet.fold:
        return CARD_MARGIN
    return MARGIN if look.sheet.paper else 0.0


def _title_size(width: float) -> float:
    return min(max(width / 24, 4), 12)


def head_of(look: Look, width: float) -> float:
    """Return the height that is kept for the title and the caption."""
    if look.tool.machine == "laser":  # which engraves its title on the base
        return 0.0
    lines = 0.0
    if look.sheet.title:
        lines += _TITLE_ROOM
    if look.sheet.caption:
        lines += 2 * _CAPTION
    return lines * _title_size(width)


def _footer(maze: Maze, look: Look, name: str) -> str:
    """Return the footer's text: the settings needed to make the maze again."""
    recipe = dict(maze.recipe)
    if isinstance(recipe.get("grid"), list):
        recipe["grid"] = "x".join(map(str, recipe["grid"]))
    facts = [look.sheet.say("answer")] if name == "key" else []
    facts += [form.format(recipe[key]) for key, form in _FOOTER_FACTS.items() if key in recipe]
    return " \N{MIDDLE DOT} ".join(fact for fact in facts if fact)


def on_sheet(figure: Drawing, look: Look, footer: str) -> Drawing:
    """Centre a figure on the paper, or on a sheet of its own size, and add the words round it."""
    options, margin = look.sheet, _margin(look)
    if room := room_on_paper(look):
        width, height = options.page_size
        check_room(figure, room, look)
    else:
        room = (figure.width, figure.height)
        width = figure.width + 2 * margin
        height = figure.height + 2 * margin + head_of(look, width)
    head = head_of(look, width)
    corner = ((width - figure.width) / 2, margin + head + (room[1] - figure.height) / 2)
    sheet = Drawing(width, height, figure.background, speed=look.show.speed).holding(figure, corner)
    if head:
        sheet = sheet.labelled(*_headings(look, width, room[0]))
    if look.tool.machine:
        return sheet
    if footer and look.has_a_footer:
        at = (width / 2, height - margin - 0.25 * _FOOTER_SIZE)
        label = options.label("footer", footer, at, _FOOTER_SIZE, look.style.wall_colour)
        sheet = sheet.labelled(replace(label, font=None).within(room[0]))
    return replace(sheet, title=options.title)


def _headings(look: Look, width: float, room: float) -> list[Label]:
    """Return the title and the caption, for a sheet of this width."""
    options, ink, size = look.sheet, look.style.wall_colour, _title_size(width)
    top = _margin(look) or 0.4 * size
    labels = []
    if options.title:
        at = (width / 2, top + size)
        labels.append(options.label("title", options.title, at, size, ink, bold=True))
        top += _TITLE_TO_CAPTION * size
    if options.caption:
        at = (width / 2, top + _CAPTION * size)
        labels.append(options.label("caption", options.caption, at, _CAPTION * size, ink))
    return [fitted(label, _WIDEST_TITLE * room) for label in labels]


def check_room(figure: Drawing, room: Point, look: Look) -> None:
    """Refuse a figure that is too large for the room."""
    if figure.width <= room[0] + 1e-6 and figure.height <= room[1] + 1e-6:
        return
    share = min(room[0] / figure.width, room[1] / figure.height)
    cures = []
    if look.size.cell_size:
        cures.append(Cure.at_most("cell_size", share * look.size.cell_size))
    if look.size.width:
        cures.append(Cure.at_most("width", share * look.size.width))
    cures += [Cure("paper", paper) for paper in larger_papers(look.sheet.paper or "a4")]
    raise UnfitError.because(
        f"The maze needs {figure.width:.1f} by {figure.height:.1f} mm, and the paper has "
        f"room for {room[0]:.1f} by {room[1]:.1f}.",
        cures,
    )


def fitted(label: Label, width: float) -> Label:
    """Shrink a label to this width, or refuse it if it couldn't then be read."""
    label = label.within(width)
    if label.size < _SMALLEST_TITLE:
        raise OptionError(f"The words {label.text[:30]!r}... are too long to fit. Shorten them.")
    return label
