"""The bodies that go into a file: a solid's parts, each in one colour or split into several."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.options import Kind, Options, kinds, option
from mazesmith.export.drawing.model import ACCENT
from mazesmith.export.solid.materials import MATERIALS, PLAIN
from mazesmith.export.solid.model import Part, Solid

_CRUMB = 1e-3  # mm³


def _parse_colours(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list | tuple) else str(value).split(",")
    if len(names) not in (2, 3):
        raise ValueError("give colours for the base, the walls and, if wanted, the solution.")
    return tuple(map(kinds.parse_colour, names))


@dataclass(frozen=True)
class MeshOptions(Options):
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
    part: str
    name: str
    mesh: Mesh
    colour: str | None = None  # if the part is split by colour
    paint: str = PLAIN  # what it looks like


def bodies_of(solid: Solid, colours: tuple[str, ...] | None, inlaid: Solution | None) -> list[Body]:
    if colours is None:
        paint = MATERIALS[solid.material].colour if solid.material else PLAIN
        return [Body(part.name, part.name, part.mesh, None, paint) for part in solid.parts]
    split = (body for part in solid.parts for body in _split(part, (*colours, ACCENT), inlaid))
    bodies: list[Body] = []
    for body in split:
        is_taken = any(it.name == body.name for it in bodies)
        name = f"{body.part}-{body.name}" if is_taken else body.name
        bodies.append(body._replace(name=name, paint=str(body.colour)))
    return bodies


def _split(part: Part, colours: tuple[str, ...], inlaid: Solution | None) -> Iterator[Body]:
    """Split a part into a body for each colour. Cut from one mesh, they fit exactly."""
    from mazesmith.export.solid.mesh import relief

    names = ("base", "walls", "solution")
    if part.colours:
        yield from (
            Body(part.name, *it) for it in zip(names, part.colours(inlaid), colours, strict=False)
        )
        return
    if part.core is None:
        yield Body(part.name, part.name, part.mesh, colours[1])
    if part.filling:
        filling = relief.finished(_without_crumbs(part.filling()), genus=None)
        yield Body(part.name, "inlay", filling, colours[part.core is not None])
    if part.core is None:
        return
    rest, way = relief.to_manifold(part.mesh), []
    if inlaid:
        if part.inlay is None:
            raise OptionError("Openwork has no floor in which to inlay the solution.")
        strip, rest = rest.split(part.inlay(inlaid))
        way = [strip] * (strip.volume() > _CRUMB)  # a way may only drop through a tray
    for name, body, colour in zip(names, (*rest.split(part.core()), *way), colours, strict=False):
        yield Body(part.name, name, relief.finished(_without_crumbs(body), genus=None), colour)


def _without_crumbs(body: Any) -> Any:
    from mazesmith.export.solid.mesh import relief

    return relief.union(it for it in body.decompose() if abs(it.volume()) > _CRUMB)
