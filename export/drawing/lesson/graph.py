"""Drawing a graph: a labelled lozenge for each node, a line for each edge, and its search."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.messages import Named
from mazesmith.core.network import Network
from mazesmith.core.steps import MOST_FRAMES, frame_of
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.lesson.overlays import WAITING, WORKING, visited_colour, waiting_spans
from mazesmith.export.drawing.lesson.race import compared
from mazesmith.export.drawing.lesson.waiting import with_waiting
from mazesmith.export.drawing.model import (
    ALWAYS,
    BASELINE_DROP,
    INK,
    PAPER,
    Drawing,
    Label,
    Layer,
    Span,
)
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.sheet import Parts, on_sheet, room_on_paper
from mazesmith.export.geometry.node_places import node_places

Arc = tuple[int, int]  # the node that an edge leaves, and the one that it reaches

# In mm.
_TEXT, _SMALL_TEXT, _BADGE_TEXT = 4.0, 3.2, 2.7
_NODE_HEIGHT = 8.0
_NODE_PADDING = 4.5
_LINE = 0.45
_WAY = 1.5
_BORDER = 8.0
_BADGE = 4.4
_LOOP_RADIUS = 2.6
_BOW_APART = 4.5  # for each of two edges that lead opposite ways
_ARROWHEAD = np.array([0, 3.4 + 1.4j, 3.4 - 1.4j, 0])

_BOWS = (1, -1, 1.6, -1.6, 2.4, -2.4)  # to try, in heights of a node
_ALONG = np.linspace(0, 1, 41)  # the points of a curved edge
_PLACES_FOR_A_WEIGHT = np.array([0.5, 0.35, 0.65, 0.22, 0.78])  # along its edge, the best first
_HONOURED = {
    "width",
    "wall_colour",
    "background",
    "solution_colour",
    "solution",
    "key",
    "path",
    "animate",
    "speed",
    "paper",
    "landscape",
    "margin",
    "title",
    "caption",
    "font",
    "language",
    "words",
    "dpi",
    "encoding",
}


def graph_sheets(network: Network, look: Look, searches: Mapping[str, Findings]) -> Parts:
    """Draw a graph with its search, or with several searches side by side."""
    if unhonoured := look.given - _HONOURED:
        raise OptionError.about("{} is for mazes, and this is a graph.", Named(min(unhonoured)))
    if look.show.animate == "carve":
        raise OptionError.about("A graph is not carved. Give --animate=solve.")
    if len(network.nodes) > limits.DRAWN_NODES:
        raise OptionError(f"A graph of over {limits.DRAWN_NODES} nodes is too large to draw.")
    figures = _figures(_Chart(network, look), look, searches)
    return {name: on_sheet(_sized(figure, look), look, "") for name, figure in figures.items()}


def _figures(chart: "_Chart", look: Look, searches: Mapping[str, Findings]) -> Parts:
    findings, *others = searches.values()
    if others:
        return {"": compared(chart.figure, searches, chart.name_of, look)}
    if look.show.key:
        return {"": chart.figure(Findings()), "key": chart.figure(findings)}
    figure = chart.figure(findings)
    if findings.film and findings.film.holder:
        figure = with_waiting(figure, findings.film, chart.name_of, look, None)
    return {"": figure}


def _sized(figure: Drawing, look: Look) -> Drawing:
    if look.size.width:
        return figure.scaled(look.size.width / figure.width)
    room = room_on_paper(look)
    return figure.fitted(room) if room else figure


class _Chart:
    """A graph whose nodes have their places and sizes, in mm."""

    def __init__(self, network: Network, look: Look) -> None:
        self.network, self.look, self.ink = network, look, look.style.wall_colour
        self.names = [" ".join(str(node).split()) for node in network.nodes]
        widths = [self._label("", name, np.zeros(2), _TEXT, INK).width for name in self.names]
        widths_of_nodes = np.maximum(np.add(widths, _NODE_PADDING), _NODE_HEIGHT + 0.01)
        self.sizes = np.column_stack((widths_of_nodes, [_NODE_HEIGHT] * len(widths)))
        points = node_places(network, self.sizes)
        self.points = points - (points - self.sizes / 2).min(axis=0) + _BORDER

        arcs = [(first, second) for first, second in network.graph.edges.tolist()]
        weights = [None] * len(arcs) if network.weights is None else network.weights
        self.weights = dict(zip(arcs, weights, strict=True))

        # A bow may swing out beyond every node.
        self.far_corner = np.zeros(2)
        if arcs:
            swept = np.vstack([self._line(*arc) for arc in self.weights])
            shift = np.maximum(_BORDER / 2 - swept.min(axis=0), 0)
            self.points = self.points + shift
            self.far_corner = swept.max(axis=0) + shift + _BORDER / 2

    def name_of(self, node: int) -> str:
        return self.names[node]

    def figure(self, findings: Findings) -> Drawing:
        """Draw the graph, with any search and the way that it found."""
        style, every = self.look.style, list(range(len(self.names)))
        steps = len(findings.film.frames) if findings.film else 0
        at_the_end = (steps, None)
        path = findings.solution.path.tolist() if findings.solution else []
        drawn = [arc for arc in self.weights if not self._is_two_way(*arc) or arc[0] <= arc[1]]
        lines = Strokes.straight([self._line(*arc) for arc in drawn])
        way = Strokes.straight([self._line(*arc) for arc in pairwise(path)])
        heads = [self._arrowhead(*arc) for arc in drawn if not self._is_two_way(*arc)]
        weights, plates = self._weight_labels(drawn)
        layers = (
            Layer("edges", lines, self.ink, _LINE),
            Layer("solution", way, style.solution_colour, _WAY, shown=at_the_end),
            Layer("arrows", Strokes.straight(heads), self.ink, filled=True),
            Layer("plates", plates, style.paper_colour or PAPER, 1.25 * _SMALL_TEXT),
            self._lozenges("rims", every, self.ink, _LINE),
            self._lozenges("stops", path, style.solution_colour, 0.6 * _WAY, at_the_end),
            self._lozenges("nodes", every, PAPER),
            *self._search(findings),
        )
        names = [
            self._label(f"node-{node}", self.names[node], self.points[node], _TEXT, INK)
            for node in every
        ]
        corner = (self.points + self.sizes / 2).max(axis=0) + _BORDER
        width, height = np.maximum(corner, self.far_corner).tolist()
        figure = Drawing(width, height, style.paper_colour, layers, steps)
        return figure.labelled(*names, *weights, *self._end_labels())

    def _search(self, findings: Findings) -> Iterator[Layer]:
        """Colour nodes as they wait and are visited, and number the visits if they are few."""
        if not (findings.film and findings.solution):
            return
        visited = findings.solution.visited.tolist()
        pace = max(findings.pace, len(visited))
        frames = frame_of(np.arange(len(visited)), pace).tolist()
        visits = list(enumerate(zip(visited, frames, strict=True)))
        for turn, (node, frame) in visits:
            colour = visited_colour(frame, pace)
            yield self._lozenges(f"visited-{turn}", [node], colour, shown=(frame, None))
        spans, group = waiting_spans(findings.film, len(self.names))
        for index, span in enumerate(spans):
            nodes = np.flatnonzero(group == index).tolist()
            yield self._lozenges(f"waiting-{index}", nodes, WAITING, shown=span)
        for turn, (node, frame) in visits:
            yield self._lozenges(f"visiting-{turn}", [node], WORKING, shown=(frame, frame + 1))
        if pace > MOST_FRAMES:
            return
        for turn, (node, frame) in visits:
            corner = self.points[node] - self.sizes[node] / 2 + 0.2
            disc = Strokes.straight([corner + np.array([[-0.01, 0], [0.01, 0]])])
            yield Layer(f"badge-{turn}", disc, INK, _BADGE, shown=(frame, None))
            number = self._label(f"turn-{turn}", str(turn + 1), corner, _BADGE_TEXT, PAPER, True)
            yield replace(number.outlines(), shown=(frame, None))

    def _lozenges(
        self, name: str, nodes: list[int], colour: str, rim: float = 0, shown: Span = ALWAYS
    ) -> Layer:
        """Draw each node as a short, broad line with round ends."""
        halves = (self.sizes[nodes] - _NODE_HEIGHT) / 2
        lines = np.stack((self.points[nodes] - halves, self.points[nodes] + halves), axis=1)
        width = _NODE_HEIGHT + 2 * rim
        return Layer(name, Strokes.straight(list(lines)), colour, width, shown=shown)

    def _is_two_way(self, first: int, second: int) -> bool:
        """Tell whether an edge of the same weight leads back."""
        back = (second, first)
        return back in self.weights and self.weights[back] == self.weights[first, second]

    def _line(self, first: int, second: int) -> Floats:
        """Return the points of an edge: straight, bowed, or a loop if it leads nowhere."""
        here, there = self.points[[first, second]] @ (1, 1j)
        if first == second:
            line = here + _LOOP_RADIUS * np.exp(2j * np.pi * _ALONG) - 0.6j * _NODE_HEIGHT
        elif bow := self._bow(first, second):
            line = _bowed(here, there, bow)
        else:
            line = np.array([here, there])
        return np.column_stack((line.real, line.imag))

    def _bow(self, first: int, second: int) -> float:
        """Return how far an edge's middle must swing aside to miss other nodes and the way back."""
        is_two_way = self._is_two_way(first, second)
        if is_two_way and first > second:
            return -self._bow(second, first)
        least = _BOW_APART if (second, first) in self.weights and not is_two_way else 0.0
        here, there = self.points[[first, second]] @ (1, 1j)
        others = np.delete(self.points, [first, second], axis=0) @ (1, 1j)
        width, height = np.delete(self.sizes, [first, second], axis=0).T / 2 + _WAY
        for bow in (least, *(heights * _NODE_HEIGHT for heights in _BOWS)):
            offsets = _bowed(here, there, bow)[:, None] - others
            if not np.any((abs(offsets.real) < width) & (abs(offsets.imag) < height)):
                return bow
        return least

    def _in_the_open(self, first: int, second: int) -> Floats:
        """Return points along the part of an edge that neither of its nodes covers."""
        points = Strokes.straight([self._line(first, second)]).densified(0.2).points
        offsets = np.abs(points[:, None] - self.points[[first, second]])
        beyond = (offsets - (self.sizes[[first, second]] - _NODE_HEIGHT) / 2).clip(0)
        is_open = np.hypot(*beyond.T).min(axis=0) > _NODE_HEIGHT / 2 + _LINE
        return np.asarray(points[is_open] if is_open.sum() > 1 else points)

    def _arrowhead(self, first: int, second: int) -> Floats:
        before, tip = self._in_the_open(first, second)[-2:] @ (1, 1j)
        corners = tip + (before - tip) / abs(before - tip) * _ARROWHEAD
        return np.column_stack((corners.real, corners.imag))

    def _weight_labels(self, drawn: list[Arc]) -> tuple[list[Label], Strokes]:
        """Put each weight near the middle of its edge, clear of the others, on a blank plate."""
        if self.network.weights is None:
            return [], Strokes.straight([])
        labels, plates, taken = [], [], self.points
        for first, second in drawn:
            points = self._in_the_open(first, second)
            spots = points[(len(points) * _PLACES_FOR_A_WEIGHT).astype(int)]
            room = np.abs(spots[:, None] - taken).max(axis=2).min(axis=1)
            spot = spots[np.minimum(room, 2 * _SMALL_TEXT).argmax()]
            taken = np.vstack((taken, spot))
            text = f"{self.weights[first, second]:.6g}"
            label = self._label(f"weight-{first}-{second}", text, spot, _SMALL_TEXT, self.ink)
            half = max(label.width / 2 - 0.3 * _SMALL_TEXT, 0.01)
            labels.append(label)
            plates.append(spot + np.array([[-half, 0], [half, 0]]))
        return labels, Strokes.straight(plates)

    def _end_labels(self) -> Iterator[Label]:
        """Name the start and each goal over its node, or under it if its edges mostly go up."""
        network = self.network
        ends = [("start", network.start)] if network.goals else []
        ends += [("goal", goal) for goal in network.goals if goal != network.start]
        for key, node in ends:
            drops = self.points[network.graph.neighbours_of(node), 1] - self.points[node, 1]
            side = 1 if -drops.min(initial=0) > drops.max(initial=0) else -1
            at = self.points[node] + (0, side * (_NODE_HEIGHT / 2 + 0.95 * _SMALL_TEXT))
            word = self.look.sheet.say(key)
            yield self._label(f"{key}-{node}", word, at, _SMALL_TEXT, self.ink, bold=True)

    def _label(
        self, name: str, text: str, middle: Floats, size: float, ink: str, bold: bool = False
    ) -> Label:
        at = (float(middle[0]), float(middle[1]) + BASELINE_DROP * size)
        return self.look.sheet.label(name, text, at, size, ink, bold=bold)


def _bowed(here: complex, there: complex, bow: float) -> np.ndarray:
    """Return the points of a parabola whose middle lies `bow` to one side of the straight line."""
    lift = 4j * bow * _ALONG * (1 - _ALONG) / abs(there - here)
    return np.asarray(here + (there - here) * (_ALONG + lift))
