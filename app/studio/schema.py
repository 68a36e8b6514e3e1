"""The studio's forms, from the same declarations as the flags."""

from pathlib import Path
from typing import Any

from mazesmith.core.messages import Message
from mazesmith.core.options import Option, OptionSet, Values, kinds
from mazesmith.core.options.rules import ANY_VALUE
from mazesmith.recipes.makers import FLAT, maker
from mazesmith.studio.fitting import without_clashes
from mazesmith.studio.forms import BOOK, Choices, commands, options_of
from mazesmith.studio.samples import SAMPLE_NAMES
from mazesmith.studio.starters import STARTERS
from mazesmith.studio.wording import choice_label, in_plain_words

PICTURES = Path(__file__).with_name("pictures")  # OPTION-CHOICE.webp, and starter-NAME.webp
BY_PICTURE = ("layout", "outline", "artwork", "style", "shape")  # options chosen from pictures

_FOR_THE_PAGE = ("title", "summary", "command", "format", "options")  # of a starter
_BESIDE_DOWNLOAD = ("key", "solution", "assembled", "cover")  # options shown by that button
_FLAT_FIRST = "layout grid rings difficulty route outline text mask style wall_colour paper"
# The control for an option, by the word that stands for its value in the help.
_CONTROLS = {
    "": "checkbox",
    "FILE": "file",
    "NAME": "select",
    "COLOUR": "colour",
    "COLOURS": "colours",
}


def schema() -> dict[str, Any]:
    """Describe every form and every starter, as JSON for the page."""
    starters = {
        name: {key: getattr(starter, key) for key in _FOR_THE_PAGE}
        | {"fields": starter.fields.split(), "uses": [use._asdict() for use in starter.uses]}
        for name, starter in STARTERS.items()
    }
    return {"forms": {command: _form(command) for command in commands()}, "starters": starters}


def field_states(command: str, typed: Values, starter: str | None = None) -> dict[str, Any]:
    """Say of each field why it is off or set aside, if it is, and which of its choices are off."""
    options = options_of(command)
    reconciled = without_clashes(STARTERS.get(starter or ""), options, typed)
    choices = Choices.settle(options, reconciled)
    states = {option.name: _field_state(choices, option) for option in options.shown}
    for name in typed.keys() - reconciled.keys():  # its words went elsewhere, and still count
        states[name] = {"off": None, "aside": None, "choices_off": {}}
    return states


def _form(command: str) -> dict[str, Any]:
    options = options_of(command)
    return {
        "title": "Flat maze" if command == FLAT else command.capitalize(),
        "first": _first_fields(command),
        "beside_download": [name for name in _BESIDE_DOWNLOAD if name in options.options],
        "fields": [_field(options, option) for option in options.shown],
    }


def _first_fields(command: str) -> list[str]:
    """List the fields that a command's form shows before the rest are asked for."""
    if command == BOOK:
        return STARTERS[BOOK].fields.split()
    if form := maker(command).form:
        return [*form.main_options, "route", "difficulty"]
    return _FLAT_FIRST.split()


def _field(options: OptionSet, option: Option) -> dict[str, Any]:
    kind = option.kind
    span = option.span
    if not span and kind is kinds.SHARE:
        span = (0, 1)
    values = options.choices(option.name) or kind.examples
    usual = in_plain_words(Message(option.usual), options)
    return {
        "name": option.name,
        "label": f"{option.label} (mm)" if kind.metavar == "MM" else option.label,
        "heading": option.heading,
        "help": in_plain_words(Message(option.summary), options),
        "control": _control(option, has_choices=bool(values), has_span=bool(span)),
        "takes_file": kind.is_file,
        "sample": SAMPLE_NAMES if option.name == "names" else None,
        "choices": [_choice(option.name, value) for value in values],
        "default": "" if usual else option.default_text,
        "usual": usual,
        "span": span,
        "sliders": 2 if kind is kinds.GRID else 1,
        "is_whole": kind.metavar == "N" or kind is kinds.GRID,
    }


def _control(option: Option, has_choices: bool, has_span: bool) -> str:
    """Name the control of `controls.js` that suits an option."""
    if option.name in BY_PICTURE:
        return "tiles"
    if option.name == "names":
        return "names"
    if option.kind is kinds.TEXT:
        return "lines"
    if option.kind.metavar in _CONTROLS:
        return _CONTROLS[option.kind.metavar]
    if has_choices:
        return "list"
    return "slider" if has_span else "text"


def _choice(option: str, value: str) -> dict[str, str | None]:
    picture = PICTURES / f"{option}-{value}.webp"
    return {
        "value": value,
        "label": choice_label(option, value),
        "picture": picture.name if picture.exists() else None,
    }


def _field_state(choices: Choices, option: Option) -> dict[str, Any]:
    """Try each value of a field. It is off if it is empty, and can take none of them."""
    options = choices.options
    name = option.name
    # An option that has no list of choices is tried as merely set.
    values = options.choices(name) if option.kind.metavar == "NAME" else [ANY_VALUE]
    obstacles = {}
    for value in values:
        if obstacle := choices.obstacle(name, value):
            obstacles[value] = in_plain_words(obstacle, options)
    is_off = all(value in obstacles for value in values) and name not in choices.kept
    why_aside = choices.aside.get(name)
    return {
        "off": obstacles[values[0]] if is_off else None,
        "aside": in_plain_words(why_aside, options) if why_aside else None,
        "choices_off": {} if is_off else obstacles,
    }
