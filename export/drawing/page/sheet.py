"""A maze on its sheet: the paper, the title and the footer, and the sheets that go with it."""

from collections.abc import Callable
from dataclasses import replace

from mazesmith.core.errors import OptionError
from mazesmith.core.levels import levels_of
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.drape import Drape
from mazesmith.core.messages import Message
from mazesmith.core.places import place_text
from mazesmith.export.drawing.draw import Findings, draw
from mazesmith.export.drawing.frame import framed
from mazesmith.export.drawing.lesson.waiting import room_beside, with_waiting
from mazesmith.export.drawing.levels import figures, planned
from mazesmith.export.drawing.model import Drawing, Label, Point
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.options import MARGIN
from mazesmith.export.drawing.page.paper import paper_size
from mazesmith.export.drawing.walls.styles import Pen

Parts = dict[str, Drawing]  # by the ending of their file names
Machine = Callable[[Maze, Pen, Look, Solution | None], Parts]

PENCIL_CELL = 3.0  # mm: the least in which a pencil line can be drawn and followed

_FOOTER_SIZE, _FOOTER = 2.8, 7.0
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
_SMALLEST_TITLE = 2.5
_CAPTION = 0.66  # of the title's size


def sheets(
    maze: Maze, look: Look, findings: Findings, pen: Pen | None, machine: Machine | None = None
) -> Parts:
    """Draw the maze and its key or other parts, each on a sheet. Only a solid passes `pen`."""
    if maze.layout.drape:
        return _view_sheets(maze, maze.layout.drape, look, findings)
    look = look.suited_to(maze)
    room, levels, is_free = room_on_paper(look), levels_of(maze), pen is None and not machine
    film = findings.film if findings.film and findings.film.holder else None
    room = room_beside(room) if film else room
    pen, spread = planned(maze, look, room, pen)
    notes = pencil_notes(pen) * (is_free and not maze.layout.tone)
    if look.sheet.level_per_page and len(levels) == 1:
        notes += (Message("--level-per-page changes nothing: this maze has one level."),)

    def drawn(level: Maze, shown: Findings) -> Parts:
        if machine:
            return machine(level, pen, look, shown.solution)
        return {"": draw(level, pen, look, shown)}

    def frame(part: Drawing) -> Drawing:
        tight = room is not None or look.sheet.margin is not None
        return framed(replace(part, notes=(*notes, *part.notes)), maze, pen, look, tight)

    def explained(figure: Drawing) -> Drawing:
        return (
            with_waiting(figure, film, namer(maze), look, room_on_paper(look)) if film else figure
        )

    parts: dict[str, list[Drawing]] = {}
    for level in levels:
        own = findings.on(level)
        pieces = drawn(level, own._replace(solution=None) if look.show.key else own)
        if look.show.key:
            key = drawn(level, own)
            pieces["key"] = key.get("base", key[""])
        for name, piece in pieces.items():
            parts.setdefault(name, []).append(piece)
    return {
        f"{name}-level-{number}".removesuffix("-level-1").strip("-"): on_sheet(
            explained(figure), look, _footer(maze, look, name)
        )
        for name, pieces in parts.items()
        for number, figure in enumerate(figures(pieces, frame, look, spread, room), start=1)
    }


def namer(maze: Maze) -> Callable[[int], str]:
    return lambda cell: place_text(maze.positions[cell])


def _view_sheets(maze: Maze, drape: Drape, look: Look, findings: Findings) -> Parts:
    from mazesmith.export.drawing.views import views

    shown = {"": findings._replace(solution=None), "key": findings}
    return {
        name: on_sheet(
            views(maze, drape, look, it, room_on_paper(look)), look, _footer(maze, look, name)
        )
        for name, it in (shown if look.show.key else {"": findings}).items()
    }


def pencil_notes(pen: Pen) -> tuple[str, ...]:
    note = f"Cells under {PENCIL_CELL:g} mm are too small for a pencil. Give fewer or larger ones."
    return (note,) if pen.cell < PENCIL_CELL - 1e-9 else ()


def room_on_paper(look: Look) -> Point | None:
    """The space left for the maze by the margins, the title and the footer."""
    if look.sheet.paper is None:
        return None
    width, height = paper_size(look.sheet.paper, look.sheet.landscape)
    margin = _margin(look)
    foot = 0 if look.tool.machine else _FOOTER
    room = (width - 2 * margin, height - 2 * margin - _head(look, width) - foot)
    if min(room) < 10:
        raise OptionError.about(f"--margin={margin:g} leaves no room on this paper. Give less.")
    return room


def _margin(look: Look) -> float:
    usual = MARGIN if look.sheet.paper else 0.0
    return usual if look.sheet.margin is None else look.sheet.margin


def _title_size(width: float) -> float:
    return min(max(width / 24, 4), 12)


def _head(look: Look, width: float) -> float:
    """The height kept for the title and the caption. A laser engraves its title on the base."""
    lines = 1.7 * bool(look.sheet.title) + 2 * _CAPTION * bool(look.sheet.caption)
    return lines * _title_size(width) * (look.tool.machine != "laser")


def _footer(maze: Maze, look: Look, name: str) -> str:
    """The footer's text: the settings needed to make the maze again."""
    recipe = dict(maze.recipe)
    if isinstance(recipe.get("grid"), list):
        recipe["grid"] = "x".join(map(str, recipe["grid"]))
    facts = [look.sheet.say("answer")] * (name == "key")
    facts += [form.format(recipe[key]) for key, form in _FOOTER_FACTS.items() if key in recipe]
    return " \N{MIDDLE DOT} ".join(filter(None, facts))


def on_sheet(figure: Drawing, look: Look, footer: str) -> Drawing:
    options, margin, ink = look.sheet, _margin(look), look.style.wall_colour
    if room := room_on_paper(look):
        width, height = paper_size(options.paper, options.landscape)
        check_room(figure, room)
    else:
        room, width = (figure.width, figure.height), figure.width + 2 * margin
        height = figure.height + 2 * margin + _head(look, width)
    head = _head(look, width)
    corner = ((width - figure.width) / 2, margin + head + (room[1] - figure.height) / 2)
    sheet = Drawing(width, height, figure.background, speed=look.show.speed)
    sheet = sheet.holding(figure, corner)
    size, top = _title_size(width), margin or 0.4 * _title_size(width)
    if options.title and head:
        title = options.label("title", options.title, (width / 2, top + size), size, ink, bold=True)
        sheet, top = sheet.labelled(fitted(title, 0.96 * room[0])), top + 1.45 * size
    if options.caption and head:
        at = (width / 2, top + _CAPTION * size)
        caption = options.label("caption", options.caption, at, _CAPTION * size, ink)
        sheet = sheet.labelled(fitted(caption, 0.96 * room[0]))
    if look.tool.machine:
        return sheet
    if options.paper and footer and not options.no_footer:
        at = (width / 2, height - margin - 0.25 * _FOOTER_SIZE)
        sheet = sheet.labelled(
            replace(options.label("footer", footer, at, _FOOTER_SIZE, ink), font=None).within(
                room[0]
            )
        )
    return replace(sheet, title=options.title)


def check_room(figure: Drawing, room: Point) -> None:
    if figure.width > room[0] + 1e-6 or figure.height > room[1] + 1e-6:
        raise OptionError(
            f"The maze needs {figure.width:.1f} by {figure.height:.1f} mm, and the paper has "
            f"room for {room[0]:.1f} by {room[1]:.1f}. Give fewer or smaller cells."
        )


def fitted(label: Label, width: float) -> Label:
    label = label.within(width)
    if label.size < _SMALLEST_TITLE:
        raise OptionError(f"The words {label.text[:30]!r}... are too long to fit. Shorten them.")
    return label
