"""Layers that explain a maze: its heat map, and the steps of its carving or of a search.

They are in the layout's own units; the caller places them.
"""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import NO_WALL, OUTSIDE
from mazesmith.core.maze import Maze
from mazesmith.core.steps import MOST_FRAMES, Film, frame_of
from mazesmith.export.drawing.model import ACCENT, ALWAYS, Label, Layer, Span

_MOST_NUMBERED = 625  # cells: in a larger maze the numbers would be specks
_WIDEST_NUMBER = 0.34  # cell sizes
WAY_AMONG_NUMBERS = 0.1  # the width of the solution's line, in cell sizes
_SHADES = 48
_SMALLEST_CARVER = 0.3  # its radius, in cell sizes
_NO_GROUP = -1

_UNCARVED = "#c4c9d1"
WORKING = "#ffb347"
WAITING = "#ffe3b3"
BACKING = "#1d6fd1"

# From near to far. It darkens steadily, and stays light enough for black walls and a red line.
_RAMP = np.array(
    [(255, 251, 214), (205, 235, 170), (124, 205, 190), (98, 165, 222), (143, 130, 214)]
)


def heat_layers(maze: Maze, distances: Ints) -> list[Layer]:
    """Colour cells by their distance from the start. Unreachable cells stay blank."""
    farthest = max(int(distances.max()), 1)
    count = min(_SHADES, farthest + 1)
    shade = np.where(distances < 0, _NO_GROUP, np.rint(distances / farthest * (count - 1)))
    return [
        _area(f"distance-{index}", cells, _ramp(index / (count - 1)))
        for index, cells in enumerate(_areas(maze, shade.astype(np.int32), count))
    ]


def filled_way(maze: Maze, path: Ints, colour: str, shown: Span) -> Layer:
    """Fill every cell of the solution, as one who colours it in does."""
    group = np.full(maze.cells, _NO_GROUP, np.int32)
    group[path] = 0
    return _area("picture", _areas(maze, group, 1)[0], colour, shown)


def search_layers(maze: Maze, visited: Ints, film: Film, pace: int) -> tuple[list[Layer], int]:
    """Animate a search. Returns the layers and the number of steps."""
    pace, level = max(pace, len(visited)), maze.level
    reached = np.full(level.whole.cells, _NO_GROUP, np.int32)
    reached[visited] = frame_of(np.arange(len(visited)), pace)
    steps = int(reached.max()) + 1
    done, doing = [], []
    for step, cells in enumerate(_areas(maze, reached, steps)):
        done.append(_area(f"visited-{step}", cells, visited_colour(step, pace), (step, None)))
        doing.append(_area(f"visiting-{step}", cells, WORKING, (step, step + 1)))
    layers = [*done, *_waiting(maze, film), *doing]
    if is_numbered(maze, pace):
        for step, cell in enumerate((visited - level.cells.start).tolist()):
            if 0 <= cell < maze.cells:
                layers.append(_visit_number(maze, cell, step))
    return layers, steps


def is_numbered(maze: Maze, pace: int) -> bool:
    """Tell whether each cell shows its turn, in a search of so many steps."""
    return pace <= MOST_FRAMES and maze.cells <= _MOST_NUMBERED and maze.layout.is_rectilinear


def visited_colour(frame: int, pace: int) -> str:
    """Return the colour of cells that are visited in this frame: the later, the bluer."""
    return _ramp(0.2 + 0.6 * frame / min(MOST_FRAMES, pace))


def waiting_spans(film: Film, cells: int) -> tuple[list[Span], Ints]:
    """Return the spans of frames for which cells wait, and the index of each cell's span."""
    first = np.full(cells, len(film.frames))
    beyond = np.zeros(cells, np.int64)
    for frame, step in enumerate(film.frames):
        waiting = np.array(step.waiting, np.int64)
        first[waiting] = np.minimum(first[waiting], frame)
        beyond[waiting] = frame + 1
    waits = beyond > 0
    group = np.full(cells, _NO_GROUP, np.int32)
    keys, group[waits] = np.unique((first * (MOST_FRAMES + 1) + beyond)[waits], return_inverse=True)
    return [divmod(key, MOST_FRAMES + 1) for key in keys.tolist()], group


def _waiting(maze: Maze, film: Film) -> list[Layer]:
    spans, group = waiting_spans(film, maze.level.whole.cells)
    areas = zip(spans, _areas(maze, group, len(spans)), strict=False)
    return [_area(f"waiting-{span[0]}-{span[1]}", cells, WAITING, span) for span, cells in areas]


def _visit_number(maze: Maze, cell: int, step: int) -> Layer:
    """Number a cell by its order of visit, in a corner that the solution's line leaves free."""
    x, y = maze.layout.centres[cell].tolist()
    number = Label(f"turn-{step}", str(step + 1), (x - 0.43, y - 0.17), 0.28, anchor=0)
    return replace(number.within(_WIDEST_NUMBER).outlines(0.015), shown=(step, None))


def carving_layers(maze: Maze, film: Film, wall: Layer) -> tuple[list[Layer], int]:
    """Animate the carving: a cell is grey until reached, and a wall stands until opened."""
    level, opens, steps = maze.level, film.opens, len(film.frames)
    assert opens is not None
    whole, layout = level.whole, level.whole.layout
    passages, passage_walls = whole.passages[: len(opens)], whole.passage_walls[: len(opens)]
    is_own = (layout.levels[passages[:, 0]] == level.index) & (passage_walls[:, 0] != NO_WALL)
    reached = np.full(whole.cells, steps - 1, np.int32)
    np.minimum.at(reached, passages, opens[:, None].astype(np.int32))
    reached[film.frames[0].cell] = 0

    floors, walls = _waiting(maze, film), []
    areas = _areas(maze, reached, steps)
    for step in range(1, steps):
        floors.append(_area(f"uncarved-{step}", areas[step], _UNCARVED, (0, step)))
        floors.append(_area(f"carving-{step}", areas[step], WORKING, (step, step + 1)))
        going = np.unique(passage_walls[is_own & (opens == step)])
        strokes = joined(layout.vertices, layout.walls[going], layout.curvature[going])
        walls.append(replace(wall, name=f"closed-{step}", strokes=strokes, shown=(0, step)))
    return floors + walls + _carver_dots(maze, film), steps


def _carver_dots(maze: Maze, film: Film) -> list[Layer]:
    """Show where the carver is, in each frame in which it is on this level."""
    own, layout = maze.level.cells, maze.level.whole.layout
    radius = max(_SMALLEST_CARVER, float(np.ptp(layout.bounds, axis=0).max()) / 120)
    ring = radius * np.exp(np.linspace(0, 2j * np.pi, 17))
    circle = np.column_stack((ring.real, ring.imag))
    dots = []
    for frame, step in enumerate(film.frames):
        if own.start <= step.cell < own.stop:
            dot = Strokes.straight([circle + layout.centres[step.cell]])
            colour = BACKING if step.backing_up else ACCENT
            dots.append(
                Layer(f"carver-{frame}", dot, colour, filled=True, shown=(frame, frame + 1))
            )
    return dots


def _area(name: str, cells: Strokes, colour: str, shown: Span = ALWAYS) -> Layer:
    # The hairline hides the cracks that renderers leave between areas.
    return Layer(name, cells, colour, 0.1, filled=True, shown=shown)


def heat_colours(distances: Ints) -> Floats:
    """Return the red, green and blue of each cell, by its distance."""
    return _colours(distances / max(int(distances.max()), 1))


def _colours(shares: Floats | float) -> Floats:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.transpose([np.interp(shares, stops, channel) for channel in _RAMP.T])


def _ramp(share: float) -> str:
    return "#" + "".join(f"{round(channel):02x}" for channel in _colours(share))


def _areas(maze: Maze, groups: Ints, count: int) -> list[Strokes]:
    """Outline the cells of each group from 0 to count - 1. Other cells are left out.

    If the maze is one level, `groups` are those of the whole.
    """
    layout = maze.layout
    group_of = np.append(groups[maze.level.cells], OUTSIDE)[layout.sides]
    wall, side = np.nonzero((group_of >= 0) & (group_of < count))
    order = np.argsort(group_of[wall, side], kind="stable")
    cuts = np.searchsorted(group_of[wall, side][order], np.arange(1, count))
    outlines = []
    for members in np.split(order, cuts):
        walls, cells = wall[members], layout.sides[wall[members], side[members]]
        # Each cell gets vertices of its own, so that its walls join into one closed stroke.
        keys = cells[:, None].astype(np.int64) * len(layout.vertices) + layout.walls[walls]
        corners, segments = np.unique(keys, return_inverse=True)
        vertices = layout.vertices[corners % len(layout.vertices)]
        outlines.append(
            joined(vertices, segments.reshape(-1, 2).astype(np.int32), layout.curvature[walls])
        )
    return outlines
