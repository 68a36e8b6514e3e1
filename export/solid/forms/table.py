"""The forms by name. Importing this loads the geometry libraries."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.box import BoxOptions, box_solid
from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.forms.plate import PlateOptions, plate_solid
from mazesmith.export.solid.forms.surface import SurfaceOptions, surface_solid
from mazesmith.export.solid.forms.tube.cylinder import CylinderOptions, cylinder_solid
from mazesmith.export.solid.forms.tube.ring import RingOptions, ring_solid
from mazesmith.export.solid.model import Solid


class FormType(NamedTuple):
    options: type[Form]
    build: Callable[[Any, Maze, Solution], Solid]  # its first argument is of `options`


FORMS = {
    "ring": FormType(RingOptions, ring_solid),
    "cylinder": FormType(CylinderOptions, cylinder_solid),
    "plate": FormType(PlateOptions, plate_solid),
    "box": FormType(BoxOptions, box_solid),
    "surface": FormType(SurfaceOptions, surface_solid),
}
