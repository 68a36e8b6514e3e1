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
_SHADES = 48
_UNCARVED, WORKING, WAITING, BACKING = "#c4c9d1", "#ffb347", "#ffe3b3", "#1d6fd1"

# From near to far. It darkens steadily, and stays light enough for black walls and a red line.
_RAMP = np.array(
    [(255, 251, 214), (205, 235, 170), (124, 205, 190), (98, 165, 222), (143, 130, 214)]
)


def heat_layers(maze: Maze, distances: Ints) -> list[Layer]:
    """Colour cells by their distance from the start. Unreachable cells stay blank."""
    farthest = max(int(distances.max()), 1)
    count = min(_SHADES, farthest + 1)
    shade = np.where(distances < 0, -1, np.rint(distances / farthest * (count - 1)))
    return [
        _area(f"distance-{index}", cells, _ramp(index / (count - 1)))
        for index, cells in enumerate(_areas(maze, shade.astype(np.int32), count))
    ]


def filled_way(maze: Maze, path: Ints, colour: str, shown: Span) -> Layer:
    """The cells of the solution where it winds closely, which is where it draws a picture.

    Filled, a stretch that only leads from one part to the next would look like a stroke.
    """
    layout, is_on = maze.layout, np.zeros(maze.cells + 1, np.bool_)
    is_on[path] = True
    is_inner = np.ones(len(layout.vertices), np.bool_)
    is_inner[layout.walls[~is_on[layout.sides].all(axis=1)]] = False
    group = np.full(maze.cells, -1, np.int32)
    group[layout.sides[is_inner[layout.walls].any(axis=1)]] = 0
    return _area("picture", _areas(maze, group, 1)[0], colour, shown)


def search_layers(maze: Maze, visited: Ints, film: Film, pace: int) -> tuple[list[Layer], int]:
    """Animate a search. Returns the layers and the number of steps."""
    pace, storey = max(pace, len(visited)), maze.level
    reached = np.full(storey.whole.cells, -1, np.int32)
    reached[visited] = frame_of(np.arange(len(visited)), pace)
    steps, done, doing = int(reached.max()) + 1, [], []
    for step, cells in enumerate(_areas(maze, reached, steps)):
        done.append(_area(f"visited-{step}", cells, visited_colour(step, pace), (step, None)))
        doing.append(_area(f"visiting-{step}", cells, WORKING, (step, step + 1)))
    layers = [*done, *_waiting(maze, film), *doing]
    if pace <= MOST_FRAMES and maze.cells <= _MOST_NUMBERED and maze.layout.is_rectilinear:
        own = enumerate((visited - storey.cells.start).tolist())
        layers += [_visit_number(maze, cell, step) for step, cell in own if 0 <= cell < maze.cells]
    return layers, steps


def visited_colour(frame: int, pace: int) -> str:
    return _ramp(0.2 + 0.6 * frame / min(MOST_FRAMES, pace))


def waiting_spans(film: Film, cells: int) -> tuple[list[Span], Ints]:
    """The spans of frames for which cells wait, and for each cell its own, or -1."""
    first, beyond = np.full(cells, len(film.frames)), np.zeros(cells, np.int64)
    for frame, step in enumerate(film.frames):
        waiting = np.array(step.waiting, np.int64)
        first[waiting], beyond[waiting] = np.minimum(first[waiting], frame), frame + 1
    waits, group = beyond > 0, np.full(cells, -1, np.int32)
    keys, group[waits] = np.unique((first * (MOST_FRAMES + 1) + beyond)[waits], return_inverse=True)
    return [divmod(it, MOST_FRAMES + 1) for it in keys.tolist()], group


def _waiting(maze: Maze, film: Film) -> list[Layer]:
    spans, group = waiting_spans(film, maze.level.whole.cells)
    areas = zip(spans, _areas(maze, group, len(spans)), strict=False)
    return [_area("waiting-{}-{}".format(*span), cells, WAITING, span) for span, cells in areas]


def _visit_number(maze: Maze, cell: int, step: int) -> Layer:
    """Number a cell by its order of visit, in a corner that the solution's line leaves free."""
    x, y = maze.layout.centres[cell].tolist()
    number = Label(f"turn-{step}", str(step + 1), (x - 0.42, y - 0.18), 0.26, anchor=0)
    return replace(number.outlines(0.015), shown=(step, None))


def carving_layers(maze: Maze, film: Film, wall: Layer) -> tuple[list[Layer], int]:
    """Animate the carving: a cell is grey until reached, and a wall stands until opened."""
    storey, opens, steps = maze.level, film.opens, len(film.frames)
    assert opens is not None
    whole, count = storey.whole, len(opens)
    layout = whole.layout
    is_own = layout.levels[whole.passages[:count, 0]] == storey.index
    is_own &= whole.passage_walls[:count, 0] != NO_WALL
    reached = np.full(whole.cells, steps - 1, np.int32)
    np.minimum.at(reached, whole.passages[:count], opens[:, None].astype(np.int32))
    reached[film.frames[0].cell] = 0
    floors, walls, carvers = _waiting(maze, film), [], []
    for step, cells in list(enumerate(_areas(maze, reached, steps)))[1:]:
        floors.append(_area(f"uncarved-{step}", cells, _UNCARVED, (0, step)))
        floors.append(_area(f"carving-{step}", cells, WORKING, (step, step + 1)))
        going = np.unique(whole.passage_walls[:count][is_own & (opens == step)])
        strokes = joined(layout.vertices, layout.walls[going], layout.curvature[going])
        walls.append(replace(wall, name=f"closed-{step}", strokes=strokes, shown=(0, step)))
    radius = max(0.3, float(np.ptp(layout.bounds, axis=0).max()) / 120)
    ring = radius * np.exp(np.linspace(0, 2j * np.pi, 17))
    for step, it in enumerate(film.frames):
        if storey.cells.start <= it.cell < storey.cells.stop:
            dot = Strokes.straight(
                [np.column_stack((ring.real, ring.imag)) + layout.centres[it.cell]]
            )
            colour = BACKING if it.backing_up else ACCENT
            carvers.append(
                Layer(f"carver-{step}", dot, colour, filled=True, shown=(step, step + 1))
            )
    return floors + walls + carvers, steps


def _area(name: str, cells: Strokes, colour: str, shown: Span = ALWAYS) -> Layer:
    # The hairline hides the cracks that renderers leave between areas.
    return Layer(name, cells, colour, 0.1, filled=True, shown=shown)


def heat_colours(distances: Ints) -> Floats:
    """(cells, 3)"""
    return _colours(distances / max(int(distances.max()), 1))


def _colours(shares: Floats | float) -> Floats:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.transpose([np.interp(shares, stops, channel) for channel in _RAMP.T])


def _ramp(share: float) -> str:
    return "#" + "".join(f"{round(it):02x}" for it in _colours(share))


def _areas(maze: Maze, groups: Ints, count: int) -> list[Strokes]:
    """For each group from 0 to count - 1, the outlines of its cells. Others are left out.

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
