"""What a solid may be made of: for its weight, and for the look of its picture."""

from typing import NamedTuple


class Material(NamedTuple):
    """A plastic or a metal, with its name as the user reads it."""

    name: str
    density: float  # g/cm³, when solid right through
    colour: str
    is_metal: bool = False


PLAIN = "#e0b24a"  # for a body that has neither a colour nor a material
MATERIALS = {
    "pla": Material("PLA", 1.24, "#5fa8d3"),
    "petg": Material("PETG", 1.27, "#63b995"),
    "abs": Material("ABS", 1.04, "#e4e0d8"),
    "resin": Material("resin", 1.18, "#a9adb4"),
    "nylon": Material("sintered nylon", 0.95, "#f1efe9"),
    "silver": Material("sterling silver", 10.36, "#e6e7ea", is_metal=True),
    "gold": Material("18 carat gold", 15.6, "#f7cf72", is_metal=True),
    "platinum": Material("950 platinum", 20.7, "#d6d5d2", is_metal=True),
    "bronze": Material("bronze", 8.8, "#d9a070", is_metal=True),
    "brass": Material("brass", 8.5, "#e6cb7e", is_metal=True),
    "steel": Material("stainless steel", 8.0, "#b9bdc3", is_metal=True),
}
