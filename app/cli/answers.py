"""The answers of the `solve` command, as JSON and as sentences."""

from dataclasses import dataclass
from typing import Any

from mazesmith.core.errors import counted
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import GraphSolution

_TOLERANCE = 1e-4  # scenario files round their lengths


@dataclass(frozen=True)
class Answer:
    """Places are [row, column] in a maze and nodes in a graph."""

    solver: str
    unit: str
    start: Any
    goals: list[Any]
    found: Solution | GraphSolution
    maze: Maze | None = None
    expected: float | None = None
    exists: bool = False  # there is a way, though this solver found none

    @property
    def is_right(self) -> bool:
        if self.expected is None:
            return self.found.moves is not None or not self.goals
        length = self.found.length
        return length is not None and abs(length - self.expected) <= _TOLERANCE * max(
            1, length / 100
        )

    def places(self, cells: Any) -> list[Any]:
        return list(self.maze.layout.positions[cells].tolist() if self.maze else cells)

    def as_json(self, in_full: bool = True) -> dict[str, Any]:
        found = self.found
        result = {"solver": self.solver, "start": self.start, "goals": self.goals}
        result |= {"moves": found.moves, "unit": self.unit}
        if found.length is not None:
            result["length"] = found.length
        if self.expected is not None:
            result |= {"expected": self.expected, "matches": self.is_right}
        if isinstance(found, Solution) and found.circled:
            result["circled"] = True
        if in_full:
            result |= {"path": self.places(found.path), "visited": self.places(found.visited)}
        return result

    def headline(self) -> str:
        found, start = self.found, self._named(self.start)
        if not self.goals:
            return f"{counted(len(found.visited), 'node')} visited from {start} by {self.solver}."
        if found.moves is None:
            goal = self._named(self.goals[0]) if len(self.goals) == 1 else "any goal"
            if self.exists:
                return f"The wall follower went round in a circle, though there is a way to {goal}."
            return f"There is no path from {start} to {goal}."
        goal = self._named(self.places(found.path[-1:])[0])
        length = "" if found.length is None else f", length {round(found.length, 4):.12g}"
        return (
            f"{counted(found.moves, 'move')} from {start} to {goal}{length}, counting {self.unit} "
            f"({self.solver} visited {len(found.visited):,})."
        )

    def trail(self) -> str:
        """The path, or with no goal the order of visits."""
        cells = self.found.path if self.goals else self.found.visited
        if self.maze is None:
            return " ".join(map(str, cells))
        return ("%d,%d " * len(cells) % tuple(self.maze.layout.positions[cells].ravel().tolist()))[
            :-1
        ]

    def _named(self, place: Any) -> str:
        return "{},{}".format(*place) if self.maze else str(place)
