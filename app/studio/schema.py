"""The studio's forms, from the same declarations as the flags."""

from typing import Any

from mazesmith.core.messages import Message, Named, label, spelt
from mazesmith.core.options import Option, OptionSet
from mazesmith.output.formats import format_names
from mazesmith.recipes.makers import FLAT, Maker, maker, maker_names

_MAZE = ("algorithm", "route", "difficulty", "seed")
_FLAT_MAIN = (
    "layout",
    "grid",
    "rings",
    "outline",
    "text",
    "mask",
    *_MAZE,
    "style",
    "paper",
    "solution",
)


def schema() -> dict[str, Any]:
    return {
        name: {
            "label": "Flat maze" if name == FLAT else name.capitalize(),
            "formats": format_names(solid=name != FLAT),
            "groups": _groups(maker(name)),
        }
        for name in maker_names()
    }


def as_label(named: Named) -> str:
    return f"\u201c{label(named.option)}\u201d" + (f" {named.value}" if named.value else "")


def _groups(chosen: Maker) -> list[dict[str, Any]]:
    options, main = (
        chosen.options,
        (*chosen.form.main_options, *_MAZE) if chosen.form else _FLAT_MAIN,
    )
    groups = {"": [_field(options, options.options[name]) for name in main]}
    for it in options.shown:
        if it.name not in main:
            groups.setdefault(it.heading, []).append(_field(options, it))
    return [{"heading": heading, "fields": members} for heading, members in groups.items()]


def _field(options: OptionSet, declared: Option) -> dict[str, Any]:
    name, kind, choices = declared.name, declared.kind, options.choices(declared.name)
    control = {"": "checkbox", "FILE": "file", "NAME": "select"}.get(kind.metavar, "text")
    # What each value unsets. "" is the default of a list, and any value of other controls.
    values = (
        {"": declared.default} | {it: it for it in choices} if control == "select" else {"": name}
    )
    return {
        "name": name,
        "label": label(name) + " (mm)" * (kind.metavar == "MM"),
        "help": spelt(Message(options.help(name)), as_label),
        "control": control,
        "choices": choices,
        "default": declared.default_text,
        "displaces": {key: list(options.rivals(name, it)) for key, it in values.items() if it},
    }
