"""The studio's forms, from the same option classes as the flags."""

from collections.abc import Mapping
from dataclasses import Field, fields
from typing import Any

from mazesmith.core.options import kinds
from mazesmith.core.options.groups import default_text
from mazesmith.recipes import MAKERS, Maker
from mazesmith.shapes.tilings.table import wrapping_layouts

_NAMES = {"make": "Flat maze"}
_MAZE = ("algorithm", "difficulty", "seed")
_COMMON = {
    "make": (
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
    ),
    "ring": ("ring_size", "band_width", "profile", "relief", "inscription", "layout", *_MAZE),
    "cylinder": ("diameter", "height", "top_diameter", "relief", "floor", "layout", *_MAZE),
    "plate": ("layout", "grid", "rings", "outline", "text", "mask", "ball", "lid", *_MAZE),
    "box": ("inner_diameter", "inner_height", "nubs", "clearance", "assembled", "layout", *_MAZE),
    "surface": ("shape", "diameter", "cell_size", "layout", *_MAZE),
}


def schema() -> dict[str, Any]:
    return {
        name: {
            "label": _NAMES.get(name, name.capitalize()),
            "formats": maker.formats,
            "groups": _groups(maker, _COMMON.get(name, ())),
        }
        for name, maker in MAKERS.items()
    }


def option_fields(maker: Maker) -> dict[str, tuple[str, Field[Any]]]:
    """By name, each with the heading of the first group that has it."""
    found: dict[str, tuple[str, Field[Any]]] = {}
    for group in maker.groups:
        for item in fields(group):
            if item.name not in maker.hidden:
                found.setdefault(item.name, (group.heading, item))
    return found


def _groups(maker: Maker, common: tuple[str, ...]) -> list[dict[str, Any]]:
    found = option_fields(maker)
    groups = {"": [_described(maker, found.pop(name)[1]) for name in common]}
    for heading, item in found.values():
        groups.setdefault(heading, []).append(_described(maker, item))
    return [{"heading": heading, "fields": members} for heading, members in groups.items()]


def _described(maker: Maker, item: Field[Any]) -> dict[str, Any]:
    kind = item.metadata["kind"]
    controls: Mapping[str, str] = {"FILE": "file", "NAME": "select"}
    wraps = item.name == "layout" and maker.wraps
    default = default_text(item)
    return {
        "name": item.name,
        "label": item.name.replace("_", " ").capitalize() + " (mm)" * (kind.metavar == "MM"),
        "help": item.metadata["summary"],
        "control": "checkbox" if kind is kinds.SWITCH else controls.get(kind.metavar, "text"),
        "choices": list(wrapping_layouts() if wraps else kind.choices),
        "default": default,
        # What setting it unsets, by its value; "" is for its default, and for any value not listed.
        "displaces": {
            value: sorted(maker.displaced(item.name, value or default))
            for value in ("", *(kind.choices if item.name == "layout" else ()))
        },
    }
