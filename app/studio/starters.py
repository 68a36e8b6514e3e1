"""What people come to make: the pictures that the studio opens on."""

from collections.abc import Mapping
from typing import NamedTuple

from mazesmith.studio.samples import CAT, PHOTOGRAPH


class Starter(NamedTuple):
    """A command with some of its options filled in, and the format that it is downloaded in."""

    title: str
    summary: str
    command: str
    format: str
    options: Mapping[str, str | bool]
    fields: str = ""  # those to show first, with spaces between, if not the command's usual ones


_TOUR = {"route": "tour"}
_SHEET: dict[str, str | bool] = {"paper": "a4", "no_footer": True, "key": True}
_WIDE_PAGE: dict[str, str | bool] = {"paper": "a4", "no_footer": True, "landscape": True}

STARTERS = {
    "worksheet": Starter(
        title="Worksheet",
        summary="A page to print, with its answer",
        command="make",
        format="pdf",
        options={"title": "Find the way out", "age": "6-8", **_SHEET},
        fields="title age paper difficulty outline layout",
    ),
    "name": Starter(
        title="Name",
        summary="A maze through the letters",
        command="make",
        format="pdf",
        options={
            "text": "Ada",
            "style": "rounded",
            "wall_colour": "#1d3557",
            **_WIDE_PAGE,
            "cell_size": "4",
            **_TOUR,
        },
        fields="text font paper landscape wall_colour style",
    ),
    "portrait": Starter(
        title="Portrait",
        summary="A photograph, drawn by the walls",
        command="make",
        format="pdf",
        options={"shade": CAT, **_WIDE_PAGE, **_TOUR},
        fields="shade grid paper wall_colour layout",
    ),
    "hidden-message": Starter(
        title="Hidden message",
        summary="The solution spells your words",
        command="make",
        format="pdf",
        options={"reveal_text": "YES", **_SHEET, "landscape": True},
        fields="reveal_text reveal title paper solution_colour",
    ),
    "book": Starter(
        title="Book",
        summary="Puzzles, answers and a cover",
        command="book",
        format="pdf",
        options={"title": "My Maze Book", "count": "8", "age": "6-8", "cover": True},
        fields="title author count age paper per_page language kdp",
    ),
    "ring": Starter(
        title="Ring",
        summary="To print or to cast",
        command="ring",
        format="stl",
        options={"profile": "court", "material": "gold", "inscription": "Always", **_TOUR},
        fields="ring_size band_width signet inscription profile relief material process",
    ),
    "puzzle-box": Starter(
        title="Puzzle box",
        summary="It opens only by its maze",
        command="box",
        format="3mf",
        options={"side_text": "Ada", "outside": "6", "multi_material": "#1d3557,#f1c453", **_TOUR},
        fields=(
            "inner_diameter inner_height side_text inscription difficulty parts outside "
            "multi_material"
        ),
    ),
    "marble-maze": Starter(
        title="Marble maze",
        summary="A tray to tilt",
        command="plate",
        format="3mf",
        options={
            "layout": "polar",
            "rings": "5",
            "ball": "6",
            "multi_material": "#f4ead5,#b5542b",
            **_TOUR,
        },
        fields="ball levels rings grid printed_lid multi_material layout",
    ),
    "keyring": Starter(
        title="Keyring",
        summary="A name to carry",
        command="plate",
        format="3mf",
        options={
            "text": "Ada",
            "width": "80",
            "hole": "4",
            "multi_material": "#1d3557,#f6f1e3",
            **_TOUR,
        },
        fields="text width hole inscription multi_material",
    ),
    "model": Starter(
        title="Your own model",
        summary="A maze all over any 3D model",
        command="surface",
        format="3mf",
        options={"shape": "egg", "size": "60", "multi_material": "#1d6f73,#f6ecd4", **_TOUR},
        fields="model size cell_size up multi_material shape",
    ),
    "photograph": Starter(
        title="Solve a photo",
        summary="The way, drawn on your picture",
        command="make",
        format="png",
        options={"maze": PHOTOGRAPH, "overlay": True},
        fields="maze start goal solution_colour overlay invert",
    ),
    "animal": Starter(
        title="Animal",
        summary="An illustrated page for a child",
        command="make",
        format="pdf",
        options={"artwork": "owl", "age": "6-8", **_SHEET},
        fields="age paper caption language artwork",
    ),
    "vase": Starter(
        title="Vase or pot",
        summary="A maze all the way round",
        command="cylinder",
        format="3mf",
        options={
            "diameter": "70",
            "height": "90",
            "floor": True,
            "cell_size": "7",
            "multi_material": "#1f6f78,#f6f1e3",
            **_TOUR,
        },
    ),
    "laser": Starter(
        title="Laser cutting",
        summary="Layers for a ball maze",
        command="make",
        format="svg",
        options={"machine": "laser", "layout": "polar", "width": "200", "ball": "6", **_TOUR},
        fields="machine width ball kerf sheet_thickness lid layout",
    ),
    "maze": Starter(
        title="Any maze",
        summary="Every cell, shape and style",
        command="make",
        format="svg",
        options={
            "layout": "hex",
            "outline": "heart",
            "style": "rounded",
            "wall_colour": "#9d2235",
            **_TOUR,
        },
    ),
}
