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
from mazesmith.export.drawing.model import ALWAYS, INK, PAPER, Drawing, Label, Layer, Span
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.sheet import Parts, on_sheet, room_on_paper
from mazesmith.export.geometry.node_places import node_places

_TEXT, _SMALL, _HEIGHT, _LINE, _WAY, _BORDER = 4.0, 3.2, 8.0, 0.45, 1.5, 8.0  # mm
_HONOURED = {
    *("width", "wall_colour", "background", "solution_colour", "solution", "key", "path"),
    *("animate", "speed", "paper", "landscape", "margin", "title", "caption", "font"),
    *("language", "words", "dpi", "encoding"),
}


def graph_sheets(network: Network, look: Look, searches: Mapping[str, Findings]) -> Parts:
    """Several searches are drawn side by side."""
    for name in sorted(look.given - _HONOURED):
        raise OptionError.about("{} is for mazes, and this is a graph.", Named(name))
    if look.show.animate == "carve":
        raise OptionError.about("A graph is not carved. Give --animate=solve.")
    if len(network.nodes) > limits.DRAWN_NODES:
        raise OptionError(f"A graph of over {limits.DRAWN_NODES} nodes is too large to draw.")
    chart, (findings, *others) = _Chart(network, look), searches.values()
    if others:
        figures = {"": compared(chart.figure, searches, chart.names.__getitem__, look)}
    elif look.show.key:
        figures = {"": chart.figure(Findings()), "key": chart.figure(findings)}
    else:
        figures = {"": chart.figure(findings)}
        if findings.film and findings.film.holder:
            figures[""] = with_waiting(
                figures[""], findings.film, chart.names.__getitem__, look, None
            )
    room, width = room_on_paper(look), look.size.width

    def sized(figure: Drawing) -> Drawing:
        if width:
            return figure.scaled(width / figure.width)
        return figure.fitted(room) if room else figure

    return {name: on_sheet(sized(it), look, "") for name, it in figures.items()}


class _Chart:
    def __init__(self, network: Network, look: Look) -> None:
        self.network, self.look, self.ink = network, look, look.style.wall_colour
        self.names = [" ".join(str(it).split()) for it in network.nodes]
        widths = [self._label("", it, np.zeros(2), _TEXT, INK).width + 4.5 for it in self.names]
        self.sizes = np.column_stack((np.maximum(widths, _HEIGHT + 0.01), [_HEIGHT] * len(widths)))
        points = node_places(network, self.sizes)
        self.points = points - (points - self.sizes / 2).min(axis=0) + _BORDER
        self.far = np.zeros(2)
        weights = [None] * len(network.graph.edges) if network.weights is None else network.weights
        self.arcs = dict(zip(map(tuple, network.graph.edges.tolist()), weights, strict=True))
        if self.arcs:  # a bow may swing out beyond every node
            swept = np.vstack([self._line(*it) for it in self.arcs])
            shift = np.maximum(_BORDER / 2 - swept.min(axis=0), 0)
            self.points, self.far = self.points + shift, swept.max(axis=0) + shift + _BORDER / 2

    def figure(self, findings: Findings) -> Drawing:
        style, every = self.look.style, list(range(len(self.names)))
        steps = len(findings.film.frames) if findings.film else 0
        path = findings.solution.path.tolist() if findings.solution else []
        drawn = [it for it in self.arcs if not self._is_two_way(*it) or it[0] <= it[1]]
        way = Strokes.straight([self._line(*it) for it in pairwise(path)])
        heads = [self._arrowhead(*it) for it in drawn if not self._is_two_way(*it)]
        weights, plates = self._weights(drawn)
        layers = (
            Layer("edges", Strokes.straight([self._line(*it) for it in drawn]), self.ink, _LINE),
            Layer("solution", way, style.solution_colour, _WAY, shown=(steps, None)),
            Layer("arrows", Strokes.straight(heads), self.ink, filled=True),
            Layer("plates", plates, style.paper_colour or PAPER, 1.25 * _SMALL),
            self._lozenges("rims", every, self.ink, _LINE),
            self._lozenges("stops", path, style.solution_colour, 0.6 * _WAY, (steps, None)),
            self._lozenges("nodes", every, PAPER),
            *self._search(findings),
        )
        names = [
            self._label(f"node-{at}", self.names[at], self.points[at], _TEXT, INK) for at in every
        ]
        corner = (self.points + self.sizes / 2).max(axis=0) + _BORDER
        width, height = np.maximum(corner, self.far).tolist()
        figure = Drawing(width, height, style.paper_colour, layers, steps)
        return figure.labelled(*names, *weights, *self._ends())

    def _search(self, findings: Findings) -> Iterator[Layer]:
        if not (findings.film and findings.solution):
            return
        visited = findings.solution.visited.tolist()
        pace = max(findings.pace, len(visited))
        frames = list(enumerate(frame_of(np.arange(len(visited)), pace).tolist()))
        for at, frame in frames:
            colour = visited_colour(frame, pace)
            yield self._lozenges(f"visited-{at}", [visited[at]], colour, shown=(frame, None))
        spans, group = waiting_spans(findings.film, len(self.names))
        for index, span in enumerate(spans):
            nodes = np.flatnonzero(group == index).tolist()
            yield self._lozenges(f"waiting-{index}", nodes, WAITING, shown=span)
        for at, frame in frames:
            yield self._lozenges(f"visiting-{at}", [visited[at]], WORKING, shown=(frame, frame + 1))
        for at, frame in frames * (pace <= MOST_FRAMES):
            corner = self.points[visited[at]] - self.sizes[visited[at]] / 2 + 0.2
            disc = Strokes.straight([corner + np.array([[-0.01, 0], [0.01, 0]])])
            yield Layer(f"badge-{at}", disc, INK, 4.4, shown=(frame, None))
            number = self._label(f"turn-{at}", str(at + 1), corner, 2.7, PAPER, bold=True)
            yield replace(number.outlines(), shown=(frame, None))

    def _lozenges(
        self, name: str, nodes: list[int], colour: str, rim: float = 0, shown: Span = ALWAYS
    ) -> Layer:
        """Each is a short, broad line with round ends."""
        halves = (self.sizes[nodes] - _HEIGHT) / 2
        lines = np.stack((self.points[nodes] - halves, self.points[nodes] + halves), axis=1)
        return Layer(name, Strokes.straight(list(lines)), colour, _HEIGHT + 2 * rim, shown=shown)

    def _is_two_way(self, first: int, second: int) -> bool:
        return self.arcs.get((second, first), -1) == self.arcs[first, second]

    def _line(self, first: int, second: int) -> Floats:
        """It bows round a node, or if the way back is another; it loops if it leads nowhere."""
        here, there = self.points[[first, second]] @ (1, 1j)
        along = np.linspace(0, 1, 41)
        if first == second:
            line = here + 2.6 * np.exp(2j * np.pi * along) - 0.6j * _HEIGHT
        elif bow := self._bow(first, second):
            lift = 4j * bow * along * (1 - along) / abs(there - here)
            line = here + (there - here) * (along + lift)
        else:
            line = here + (there - here) * along[[0, -1]]
        return np.column_stack((line.real, line.imag))

    def _bow(self, first: int, second: int) -> float:
        """How far its middle swings aside. Behind a node, it would seem to call there."""
        is_two_way = self._is_two_way(first, second)
        if is_two_way and first > second:
            return -self._bow(second, first)
        here, there = self.points[[first, second]] @ (1, 1j)
        along, others = np.linspace(0, 1, 41)[:, None], np.ones(len(self.points), np.bool_)
        others[[first, second]] = False
        least = 4.5 * ((second, first) in self.arcs and not is_two_way)
        for bow in (least, *(it * _HEIGHT for it in (1, -1, 1.6, -1.6, 2.4, -2.4))):
            lift = 4j * bow * along * (1 - along) / abs(there - here)
            offsets = here + (there - here) * (along + lift) - self.points[others] @ (1, 1j)
            width, height = self.sizes[others].T / 2 + _WAY
            if not np.any((abs(offsets.real) < width) & (abs(offsets.imag) < height)):
                return bow
        return least

    def _in_the_open(self, first: int, second: int) -> Floats:
        """Points along the part of an edge that neither of its nodes covers."""
        points = Strokes.straight([self._line(first, second)]).densified(0.2).points
        offsets = np.abs(points[:, None] - self.points[[first, second]])
        beyond = (offsets - (self.sizes[[first, second]] - _HEIGHT) / 2).clip(0)
        is_open = np.hypot(*beyond.T).min(axis=0) > _HEIGHT / 2 + _LINE
        return np.asarray(points[is_open] if is_open.sum() > 1 else points)

    def _arrowhead(self, first: int, second: int) -> Floats:
        before, tip = self._in_the_open(first, second)[-2:] @ (1, 1j)
        corners = tip + (before - tip) / abs(before - tip) * np.array(
            [0, 3.4 + 1.4j, 3.4 - 1.4j, 0]
        )
        return np.column_stack((corners.real, corners.imag))

    def _weights(self, drawn: list[tuple[int, int]]) -> tuple[list[Label], Strokes]:
        """Each near the middle of its edge, but clear of those before it."""
        labels, plates, taken = [], [], self.points
        for arc in drawn * (self.network.weights is not None):
            points = self._in_the_open(*arc)
            spots = points[(len(points) * np.array([0.5, 0.35, 0.65, 0.22, 0.78])).astype(int)]
            room = np.abs(spots[:, None] - taken).max(axis=2).min(axis=1)
            taken = np.vstack((taken, spot := spots[np.minimum(room, 2 * _SMALL).argmax()]))
            text = f"{self.arcs[arc]:.6g}"
            labels.append(self._label("weight-{}-{}".format(*arc), text, spot, _SMALL, self.ink))
            half = max(labels[-1].width / 2 - 0.3 * _SMALL, 0.01)
            plates.append(spot + np.array([[-half, 0], [half, 0]]))
        return labels, Strokes.straight(plates)

    def _ends(self) -> Iterator[Label]:
        """Over the node, or under it if more of its edges go up."""
        network = self.network
        ends = [("start", network.start)] * bool(network.goals)
        for word, node in (*ends, *(("goal", it) for it in network.goals if it != network.start)):
            drops = self.points[network.graph.neighbours_of(node), 1] - self.points[node, 1]
            side = 1 if -drops.min(initial=0) > drops.max(initial=0) else -1
            at = self.points[node] + (0, side * (_HEIGHT / 2 + 0.95 * _SMALL))
            yield self._label(
                f"{word}-{node}", self.look.sheet.say(word), at, _SMALL, self.ink, True
            )

    def _label(
        self, name: str, text: str, middle: Floats, size: float, ink: str, bold: bool = False
    ) -> Label:
        at = (float(middle[0]), float(middle[1]) + 0.35 * size)
        return self.look.sheet.label(name, text, at, size, ink, bold=bold)
