"""A finished solid: its parts, its dimensions and its notes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import Mesh, together
from mazesmith.export.drawing.model import Drawing

if TYPE_CHECKING:
    from trimesh import Trimesh


@dataclass(frozen=True, eq=False)
class Part:
    """One piece to print. The functions give manifolds, to split it into colours.

    They are methods of plain data or partials, never closures, so that a solid pickles.
    """

    name: str
    mesh: Mesh
    core: Callable[[], Any] | None = None  # holds the base, and not the walls
    inlay: Callable[[Solution], Any] | None = None  # holds a shallow strip along the way
    filling: Callable[[], Any] | None = None  # of what is engraved, in another colour
    fills_like: str = "walls"  # or "base": whose colour that has, in a part with a maze
    # The base, the walls and any inlay, if it makes them itself. `core` is then only for pictures.
    colours: Callable[[Solution | None], list[Mesh]] | None = None
    pose: Floats | None = None  # (4, 4): how a picture shows it, if not as it is printed


class Guide(NamedTuple):
    """The way through one maze of a puzzle, in words."""

    name: str  # of the part that has that maze, which ends the name of its drawing
    heading: str
    maze: Maze
    solution: Solution
    scale: Scale
    steps: tuple[str, ...]


class Instructions(NamedTuple):
    """What stands over a puzzle's guides."""

    title: str = ""
    lines: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Solid:
    """An object with a maze on it, ready to be written as a mesh file."""

    maze: Maze
    parts: tuple[Part, ...]
    scale: Scale  # of the maze unrolled at the foot of its walls
    wall_width: float
    dimensions: Mapping[str, float] = field(default_factory=dict)  # in mm, by name
    notes: tuple[str, ...] = ()
    weights: Mapping[str, float] = field(default_factory=dict)  # in grams, by material
    proofs: tuple[str, ...] = ()  # what --verify proved
    cutouts: Mapping[str, Drawing] = field(default_factory=dict)  # sheets that go with it
    inscription: Drawing | None = None  # laid flat, to proofread
    view: tuple[float, float] | None = None  # the elevation and turn that show it best, in degrees
    # Other ways to show it, "shut" or "back": for each part a (4, 4) move from where it is printed.
    arrangements: Mapping[str, Sequence[Floats]] = field(default_factory=dict)
    guides: tuple[Guide, ...] = ()  # in the order of solving
    instructions: Instructions = Instructions()
    # (n, 2): heights, and the bore's radius at each. A picture of it is then lit from within.
    bore_of_a_lamp: Floats | None = None
    is_one_print: bool = False  # its parts must stay where they are, so a slicer gets them as one
    material: str | None = None
    form: str = ""  # the function that made it
    recipe: Mapping[str, Any] = field(default_factory=dict)  # the keywords that make it again
    settled: Mapping[str, float] = field(default_factory=dict)  # what the form's defaults came to

    @cached_property
    def mesh(self) -> Mesh:
        return together([part.mesh for part in self.parts])

    def to_trimesh(self) -> "Trimesh":
        """Return a copy of all its parts, as they lie on the printer's bed, in mm."""
        from trimesh import Trimesh

        return Trimesh(self.mesh.vertices.copy(), self.mesh.faces.copy(), process=False)

    def __repr__(self) -> str:
        return f"<Solid of {self.maze.cells} cells: {dict(self.dimensions)}>"


def posed(is_flipped: bool, shift: Floats | tuple[float, float, float], turn: float = 0) -> Floats:
    """Return the (4, 4) move that flips about x if asked, turns about z, and then shifts."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    sign = -1 if is_flipped else 1
    turning = np.array([[cos, -sin * sign, 0], [sin, cos * sign, 0], [0, 0, sign]])
    return np.vstack((np.column_stack((turning, shift)), (0, 0, 0, 1)))


def usual_view(size: Floats) -> tuple[float, float]:
    """Return the elevation and turn for a solid of this size. A flat one is seen from higher."""
    is_flat = size[2] < 0.3 * size[0]
    return (52, -22) if is_flat else (26, -22)
