"""The commands that make a maze or a solid: the options of each, and reading them into a recipe."""

from collections import ChainMap
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Options, OptionSet, Values, excludes
from mazesmith.core.options.rules import Breach, refused
from mazesmith.export.solid.forms.form import Form
from mazesmith.recipes.recipe import MazeRecipe, OutputOptions, Recipe, output_groups
from mazesmith.shapes.options import ShapeOptions
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts

FLAT = "make"

_FOR_THE_DRAWING_TOO = {"font", "encoding"}
_ROUND_SIZES = ("rings", "sectors", "sides")


class Maker(NamedTuple):
    """A command that makes something."""

    name: str
    form: type[Form] | None
    options: OptionSet

    def recipe(self, typed: Values) -> Recipe:
        """Parse and check what the user typed."""
        values = self.options.read(typed)
        form = self.form.of(values) if self.form else None
        return Recipe(self.name, MazeRecipe.of(values), form, self.output(values), typed)

    def output(self, values: Values) -> OutputOptions:
        """Pick out the output options. A form's cell size or ball is not its drawing's."""
        if self.form:
            of_the_form = self.form.declared().keys() - _FOR_THE_DRAWING_TOO
            values = {name: value for name, value in values.items() if name not in of_the_form}
        return OutputOptions.of(values)


@cache
def maker(name: str, with_output: bool = True) -> Maker:
    """Return the command of this name. In Python the output options are those of `save`."""
    output = output_groups(solid=name != FLAT) if with_output else ()
    if name == FLAT:
        return Maker(name, None, OptionSet(MazeRecipe, *output))
    from mazesmith.export.solid.forms.table import FORMS

    form = FORMS[name].options
    return Maker(name, form, _form_options(form, output))


def maker_names() -> list[str]:
    from mazesmith.export.solid.forms.table import FORMS

    return [FLAT, *FORMS]


def _form_options(form: type[Form], output: tuple[type[Options], ...]) -> OptionSet:
    """Gather a form's options, with the rules that follow from what it says it can carry."""
    options = OptionSet(form, MazeRecipe, *output)
    options.hidden |= {"wrap", "weave", "diagonal"}
    for_flat_mazes = "{} is for flat mazes. Use `mazesmith make`."
    _refuse(options, ["shade", "age"], for_flat_mazes)
    if form.wraps:
        _refuse(options, ["artwork"], for_flat_mazes)
        _refuse(
            options,
            ["levels", "stairs", "level_per_page"],
            "{} is for a plate. Use `mazesmith plate`.",
        )
        both = "{} and {} both set the cells. Give only one."
        options.amend("cell_size", excludes("grid", "rings", "maze", why=both))
    if form.has_a_face:
        options.hidden.remove("wrap")
    elif form.wraps:
        options.hidden |= {"wall_chars", "border"}
        _refuse(options, _ROUND_SIZES, "{} is for round layouts, which can't go round. Use --grid.")
        _keep_to_wrapping_layouts(options, form.own_layouts)
        why = "{} classical lies flat, and can't go round. Give --route=labyrinth."
        options.amend("route", refused(why, when="classical"))
    if form.takes_no_shape:
        shaping = ShapeOptions.declared().keys() - _FOR_THE_DRAWING_TOO
        _refuse(options, shaping, f"{{}} can't be used on {form.takes_no_shape}. Leave it out.")
    return options


def _refuse(options: OptionSet, names: Iterable[str], why: str) -> None:
    """Hide these options, and answer anyone who gives one with the reason."""
    for name in names:
        if name in options.options:
            options.amend(name, refused(why))
            options.hidden.add(name)


def _keep_to_wrapping_layouts(options: OptionSet, own_layouts: tuple[str, ...]) -> None:
    """Let `layout` name one that wraps, or one that only this form has."""
    usual = options.options["layout"].kind

    def parse(value: object) -> object:
        name = str(value).strip().lower()
        return name if name in own_layouts else usual.parse(value)

    def cannot_wrap(layout: object) -> bool:
        return layout not in (*wrapping_layouts(), *own_layouts)

    # A view, since plugins may add to the layouts later.
    choices = ChainMap[str, object](dict.fromkeys(own_layouts), LAYOUTS)  # type: ignore[arg-type]
    options.amend(
        "layout",
        refused(_why_it_cannot_wrap, cannot_wrap),
        kind=usual._replace(parse=parse, choices=choices),
    )


def _why_it_cannot_wrap(breach: Breach) -> str:
    layout = breach.values["layout"]
    which = Named("layout", layout) if isinstance(layout, str) else "Your own layout"
    return Message(
        "{} can't go round a solid. These can: {}.", which, ", ".join(wrapping_layouts())
    )
