"""The commands that make a maze or a solid: the options of each, and reading them into a recipe."""

from collections import ChainMap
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


class Maker(NamedTuple):
    name: str
    form: type[Form] | None
    options: OptionSet

    def recipe(self, typed: Values) -> Recipe:
        values = self.options.read(typed)
        form = self.form.of(values) if self.form else None
        return Recipe(self.name, MazeRecipe.of(values), form, self.output(values))

    def output(self, values: Values) -> OutputOptions:
        """A form's cell size or ball is its own, and not its drawing's."""
        own = self.form.declared().keys() - {"font", "encoding"} if self.form else ()
        return OutputOptions.of({name: it for name, it in values.items() if name not in own})


@cache
def maker(name: str, with_output: bool = True) -> Maker:
    output = output_groups(solid=name != FLAT) * with_output
    if name == FLAT:
        return Maker(name, None, OptionSet(MazeRecipe, *output))
    from mazesmith.export.solid.forms.table import FORMS

    return Maker(name, FORMS[name].options, _form_options(FORMS[name].options, output))


def maker_names() -> list[str]:
    from mazesmith.export.solid.forms.table import FORMS

    return [FLAT, *FORMS]


def _form_options(form: type[Form], output: tuple[type[Options], ...]) -> OptionSet:
    """Add the rules that follow from what the form says it can carry."""
    options = OptionSet(form, MazeRecipe, *output)
    options.hidden |= {"wrap", "weave", "diagonal"}
    for name in {"shade", "age", *["artwork"] * form.wraps} & options.options.keys():
        options.amend(name, refused("{} is for flat mazes. Use `mazesmith make`."))
        options.hidden.add(name)
    if form.wraps:
        options.hidden |= {"rings", "sectors", "sides", "wall_chars", "border"}
        for name in ("rings", "sectors", "sides"):
            options.amend(
                name, refused("{} is for round layouts, which can't go round. Use --grid.")
            )
        for name in ("levels", "stairs", "level_per_page"):
            if name in options.options:
                options.amend(name, refused("{} is for a plate. Use `mazesmith plate`."))
                options.hidden.add(name)
        own, usual = form.own_layouts, options.options["layout"].kind
        options.amend(
            "layout",
            refused(_cannot_wrap, lambda it: it not in (*wrapping_layouts(), *own)),
            kind=usual._replace(
                parse=lambda it: (
                    name if (name := str(it).strip().lower()) in own else usual.parse(it)
                ),
                choices=ChainMap[str, object](dict.fromkeys(own), LAYOUTS),  # type: ignore[arg-type]
            ),
        )
        options.amend(
            "cell_size",
            excludes("grid", "maze", why="{} and {} both set the cells. Give only one."),
        )
    if form.takes_no_shape:
        names = set(ShapeOptions.declared()) - {"font", "encoding"}
        for name in names:
            options.amend(
                name, refused(f"{{}} can't be used on {form.takes_no_shape}. Leave it out.")
            )
            options.hidden.add(name)
    return options


def _cannot_wrap(breach: Breach) -> str:
    layout = breach.values["layout"]
    which = Named("layout", layout) if isinstance(layout, str) else "Your own layout"
    return Message(
        "{} can't go round a solid. These can: {}.", which, ", ".join(wrapping_layouts())
    )
