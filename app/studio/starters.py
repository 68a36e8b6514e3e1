"""What people come to make: the pictures that the studio opens on."""

from collections.abc import Mapping
from typing import NamedTuple

from mazesmith.studio.samples import CAT, PHOTOGRAPH


class Starter(NamedTuple):
    title: str
    summary: str
    command: str
    format: str
    options: Mapping[str, str | bool]
    fields: str = ""  # those to show first, if not the command's usual ones


_TOUR = {"route": "tour"}
_SHEET: dict[str, str | bool] = {"paper": "a4", "no_footer": True, "key": True}
_WIDE_PAGE: dict[str, str | bool] = {"paper": "a4", "no_footer": True, "landscape": True}

STARTERS = {
    "worksheet": Starter(
        *("Worksheet", "A page to print, with its answer", "make", "pdf"),
        {"title": "Find the way out", "age": "6-8", **_SHEET},
        "title age paper difficulty outline layout",
    ),
    "name": Starter(
        *("Name", "A maze through the letters", "make", "pdf"),
        {
            "text": "Ada",
            "style": "rounded",
            "wall_colour": "#1d3557",
            **_WIDE_PAGE,
            "cell_size": "4",
            **_TOUR,
        },
        "text font paper landscape wall_colour style",
    ),
    "portrait": Starter(
        *("Portrait", "A photograph, drawn by the walls", "make", "pdf"),
        {"shade": CAT, **_WIDE_PAGE, **_TOUR},
        "shade grid paper wall_colour layout",
    ),
    "hidden-message": Starter(
        *("Hidden message", "The solution spells your words", "make", "pdf"),
        {"reveal_text": "YES", **_SHEET, "landscape": True},
        "reveal_text reveal title paper solution_colour",
    ),
    "book": Starter(
        *("Book", "Puzzles, answers and a cover", "book", "pdf"),
        {"title": "My Maze Book", "count": "8", "age": "6-8", "cover": True},
        "title author count age paper per_page language kdp",
    ),
    "ring": Starter(
        *("Ring", "To print or to cast", "ring", "stl"),
        {"profile": "court", "material": "gold", "inscription": "Always", **_TOUR},
        "ring_size band_width inscription profile relief material process",
    ),
    "puzzle-box": Starter(
        *("Puzzle box", "It opens only by its maze", "box", "3mf"),
        {"side_text": "Ada", "outside": "6", "multi_material": "#1d3557,#f1c453", **_TOUR},
        "inner_diameter inner_height side_text inscription difficulty parts outside multi_material",
    ),
    "marble-maze": Starter(
        *("Marble maze", "A tray to tilt", "plate", "3mf"),
        {
            "layout": "polar",
            "rings": "5",
            "ball": "6",
            "multi_material": "#f4ead5,#b5542b",
            **_TOUR,
        },
        "ball levels rings grid printed_lid multi_material layout",
    ),
    "keyring": Starter(
        *("Keyring", "A name to carry", "plate", "3mf"),
        {"text": "Ada", "width": "80", "hole": "4", "multi_material": "#1d3557,#f6f1e3", **_TOUR},
        "text width hole inscription multi_material",
    ),
    "model": Starter(
        *("Your own model", "A maze all over any 3D model", "surface", "3mf"),
        {"shape": "egg", "size": "60", "multi_material": "#1d6f73,#f6ecd4", **_TOUR},
        "model size cell_size up multi_material shape",
    ),
    "photograph": Starter(
        *("Solve a photo", "The way, drawn on your picture", "make", "png"),
        {"maze": PHOTOGRAPH, "overlay": True},
        "maze start goal solution_colour overlay invert",
    ),
    "animal": Starter(
        *("Animal", "An illustrated page for a child", "make", "pdf"),
        {"artwork": "owl", "age": "6-8", **_SHEET},
        "age paper caption language artwork",
    ),
    "vase": Starter(
        *("Vase or pot", "A maze all the way round", "cylinder", "3mf"),
        {
            "diameter": "70",
            "height": "90",
            "floor": True,
            "cell_size": "7",
            "multi_material": "#1f6f78,#f6f1e3",
            **_TOUR,
        },
    ),
    "laser": Starter(
        *("Laser cutting", "Layers for a ball maze", "make", "svg"),
        {"machine": "laser", "layout": "polar", "width": "200", "ball": "6", **_TOUR},
        "machine width ball kerf sheet_thickness lid layout",
    ),
    "maze": Starter(
        *("Any maze", "Every cell, shape and style", "make", "svg"),
        {
            "layout": "hex",
            "outline": "heart",
            "style": "rounded",
            "wall_colour": "#9d2235",
            **_TOUR,
        },
    ),
}
