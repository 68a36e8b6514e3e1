"""The studio's forms, from the same declarations as the flags."""

from pathlib import Path
from typing import Any

from mazesmith.core.messages import Message
from mazesmith.core.options import Option, OptionSet, Values, kinds
from mazesmith.recipes.makers import FLAT, maker
from mazesmith.studio.forms import BOOK, Settled, commands, options_of
from mazesmith.studio.starters import STARTERS
from mazesmith.studio.wording import choice_label, in_plain_words

PICTURES = Path(__file__).with_name("pictures")  # OPTION-CHOICE.webp, and starter-NAME.webp
BY_PICTURE = ("layout", "outline", "artwork", "style", "shape")

_BESIDE_DOWNLOAD = ("key", "solution", "assembled", "cover")
_FLAT_FIRST = "layout grid rings difficulty route outline text mask style wall_colour paper"
_CONTROLS = {
    "": "checkbox",
    "FILE": "file",
    "NAME": "select",
    "COLOUR": "colour",
    "COLOURS": "colours",
}


def schema() -> dict[str, Any]:
    starters = {name: it._asdict() | {"fields": it.fields.split()} for name, it in STARTERS.items()}
    return {"forms": {it: _form(it) for it in commands()}, "starters": starters}


def _form(command: str) -> dict[str, Any]:
    options, form = options_of(command), command != BOOK and maker(command).form
    usual = STARTERS[BOOK].fields if command == BOOK else _FLAT_FIRST
    return {
        "title": "Flat maze" if command == FLAT else command.capitalize(),
        "first": [*form.main_options, "route", "difficulty"] if form else usual.split(),
        "beside_download": [it for it in _BESIDE_DOWNLOAD if it in options.options],
        "fields": [_field(options, it) for it in options.shown],
    }


def _field(options: OptionSet, declared: Option) -> dict[str, Any]:
    name, kind = declared.name, declared.kind
    span = declared.span or ((0, 1) if kind is kinds.SHARE else None)
    choices = options.choices(name) or kind.examples
    control = _CONTROLS.get(kind.metavar, "list" if choices else "slider" if span else "text")
    usual = in_plain_words(Message(declared.usual), options)
    return {
        "name": name,
        "label": declared.label + " (mm)" * (kind.metavar == "MM"),
        "heading": declared.heading,
        "help": in_plain_words(Message(declared.summary), options),
        "control": "tiles" if name in BY_PICTURE else "lines" if kind is kinds.TEXT else control,
        "takes_file": kind.is_file,
        "choices": [_choice(name, it) for it in choices],
        "default": declared.default_text * (not usual),
        "usual": usual,
        "span": span,
        "sliders": 2 if kind is kinds.GRID else 1,
        "is_whole": kind.metavar == "N" or kind is kinds.GRID,
    }


def _choice(option: str, value: str) -> dict[str, str | None]:
    picture = PICTURES / f"{option}-{value}.webp"
    name = picture.name if picture.exists() else None
    return {"value": value, "label": choice_label(option, value), "picture": name}


def field_states(command: str, typed: Values) -> dict[str, Any]:
    """For each field why it is off or set aside, if it is, and which of its choices are off."""
    options = options_of(command)
    settled, states = Settled.of(options, typed), {}

    def said(reason: str | None) -> str | None:
        return reason and in_plain_words(reason, options)

    for it in options.shown:
        # Rules that don't look at the value take any.
        tried = options.choices(it.name) if it.kind.metavar == "NAME" else [it.name]
        obstacles = {value: said(settled.obstacle(it.name, value)) for value in tried}
        is_off = all(obstacles.values()) and it.name not in settled.kept
        states[it.name] = {
            "off": obstacles[tried[0]] if is_off else None,
            "aside": said(settled.aside.get(it.name)),
            "choices_off": {} if is_off else {key: why for key, why in obstacles.items() if why},
        }
    return states
