"""The bodies that go into a file: a solid's parts, each in one colour or split into several."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.options import Kind, Options, kinds, option
from mazesmith.export.drawing.model import ACCENT
from mazesmith.export.solid.materials import MATERIALS, PLAIN
from mazesmith.export.solid.model import Part, Solid

if TYPE_CHECKING:
    from manifold3d import Manifold

_CRUMB = 1e-3  # mm³: a piece under this is a sliver left by a boolean, and nothing to print
_BODY_NAMES = ("base", "walls", "solution")  # in the order in which their colours are given


def _parse_colours(value: object) -> tuple[str, ...]:
    """Parse two or three colours, from a sequence or from text with commas."""
    names = value if isinstance(value, list | tuple) else str(value).split(",")
    if len(names) not in (2, 3):
        raise ValueError("give colours for the base, the walls and, if wanted, the solution.")
    return tuple(map(kinds.parse_colour, names))


@dataclass(frozen=True)
class MeshOptions(Options):
    """The options that change a solid's files, and not its shape."""

    heading = "Files of a solid"

    multi_material: tuple[str, ...] | None = option(
        None,
        Kind("COLOURS", _parse_colours, (), "Sequence[str]"),
        "Separate bodies, such as black,gold. A third colour or --solution inlays the way.",
        bears_on="bodies",
        label="Colours",
    )
    view: str | None = option(
        None,
        kinds.choice(("solid", "flat")),
        "What a PNG shows.",
        usual="solid",
        bears_on="view",
        label="A PNG shows",
    )


class Body(NamedTuple):
    """A closed mesh of one colour: a whole part, or a share of one."""

    part: str  # the name of the part that it belongs to
    name: str  # unique within the solid
    mesh: Mesh
    colour: str | None = None  # if the part is split by colour
    paint: str = PLAIN  # what it looks like: its colour, or else its material's

    @property
    def rgb(self) -> tuple[int, ...]:
        """The red, green and blue of its paint, each from 0 to 255."""
        return tuple(bytes.fromhex(self.paint.removeprefix("#")))


def bodies_of(solid: Solid, colours: tuple[str, ...] | None, inlaid: Solution | None) -> list[Body]:
    """Return a body for each part; or with `colours`, for each colour of each part.

    The colours are those of the base, the walls and, if there is a third, the `inlaid` solution.
    """
    if colours is None:
        paint = MATERIALS[solid.material].colour if solid.material else PLAIN
        return [Body(part.name, part.name, part.mesh, paint=paint) for part in solid.parts]

    colour_of = dict(zip(_BODY_NAMES, (*colours, ACCENT), strict=False))
    bodies: list[Body] = []
    for part in solid.parts:
        for name, mesh, colour in _split_by_colour(part, colour_of, inlaid):
            if any(body.name == name for body in bodies):
                name = f"{part.name}-{name}"
            bodies.append(Body(part.name, name, mesh, colour, paint=colour))
    return bodies


def _split_by_colour(
    part: Part, colour_of: dict[str, str], inlaid: Solution | None
) -> Iterator[tuple[str, Mesh, str]]:
    """Yield the name, the mesh and the colour of each of a part's bodies."""
    if part.colours:
        for name, mesh in zip(_BODY_NAMES, part.colours(inlaid), strict=False):
            yield name, mesh, colour_of[name]
    elif part.core is None:
        # It has no maze, so it takes the walls' colour, and its engraving the other.
        yield part.name, part.mesh, colour_of["walls"]
        if part.filling:
            yield "inlay", _finish(part.filling()), colour_of["base"]
    else:
        if part.filling:
            yield "inlay", _finish(part.filling()), colour_of[part.fills_like]
        for name, piece in zip(_BODY_NAMES, _cut_up(part, part.core(), inlaid), strict=False):
            yield name, _finish(piece), colour_of[name]


def _cut_up(part: Part, core: "Manifold", inlaid: Solution | None) -> list["Manifold"]:
    """Cut a part into its base, its walls and any solution. Cut from one mesh, they fit exactly."""
    from mazesmith.export.solid.mesh import relief

    whole = relief.to_manifold(part.mesh)
    if not inlaid:
        return list(whole.split(core))
    if part.inlay is None:
        raise OptionError("Openwork has no floor in which to inlay the solution.")
    strip, rest = whole.split(part.inlay(inlaid))
    base, walls = rest.split(core)
    if strip.volume() <= _CRUMB:  # a solution may only drop through a tray
        return [base, walls]
    return [base, walls, strip]


def _finish(body: "Manifold") -> Mesh:
    """Drop a body's crumbs, and return its checked mesh."""
    from mazesmith.export.solid.mesh import relief

    pieces = [
        piece for piece in relief.without_noise(body).decompose() if abs(piece.volume()) > _CRUMB
    ]
    return relief.finished(relief.union(pieces), genus=None)
