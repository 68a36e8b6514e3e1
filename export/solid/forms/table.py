"""The forms by name. Each is imported only when it is wanted, which keeps a start quick."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.model import Solid


class FormType(NamedTuple):
    """A command that makes a solid. It names two things in this package, each as module:name."""

    options_at: str
    build_at: str

    @property
    def options(self) -> type[Form]:
        found: type[Form] = resolve_name(f"{__package__}.{self.options_at}")
        return found

    @property
    def build(self) -> Callable[..., Solid]:
        """The function of the options, a maze and its solution; then of any further stages'."""
        found: Callable[..., Solid] = resolve_name(f"{__package__}.{self.build_at}")
        return found


FORMS = {
    "ring": FormType("ring.options:RingOptions", "ring.mesh:ring_solid"),
    "cylinder": FormType("cylinder.options:CylinderOptions", "cylinder.mesh:cylinder_solid"),
    "plate": FormType("plate.options:PlateOptions", "plate.mesh:plate_solid"),
    "box": FormType("box.options:BoxOptions", "box.mesh:box_solid"),
    "surface": FormType("surface.options:SurfaceOptions", "surface.mesh:surface_solid"),
}
