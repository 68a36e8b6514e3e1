"""The forms by name. Importing this loads the geometry libraries."""

from collections.abc import Callable
from typing import NamedTuple

from mazesmith.export.solid.forms.box.mesh import box_solid
from mazesmith.export.solid.forms.box.options import BoxOptions
from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.forms.plate.mesh import plate_solid
from mazesmith.export.solid.forms.plate.options import PlateOptions
from mazesmith.export.solid.forms.ring.mesh import ring_solid
from mazesmith.export.solid.forms.ring.options import RingOptions
from mazesmith.export.solid.forms.surface.mesh import surface_solid
from mazesmith.export.solid.forms.surface.options import SurfaceOptions
from mazesmith.export.solid.forms.tube.cylinder import CylinderOptions, cylinder_solid
from mazesmith.export.solid.model import Solid


class FormType(NamedTuple):
    """A command that makes a solid."""

    options: type[Form]
    build: Callable[..., Solid]  # of the options, a maze and its solution; then any further stages'


FORMS = {
    "ring": FormType(RingOptions, ring_solid),
    "cylinder": FormType(CylinderOptions, cylinder_solid),
    "plate": FormType(PlateOptions, plate_solid),
    "box": FormType(BoxOptions, box_solid),
    "surface": FormType(SurfaceOptions, surface_solid),
}
