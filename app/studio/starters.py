"""What people come to make: the pictures that the studio opens on."""

import math
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from mazesmith.core.pictures.names import SAMPLE_PHOTOGRAPH
from mazesmith.studio.samples import CLASS, PHOTOGRAPH


class Moved(NamedTuple):
    """The words of an option, which gives them up, perhaps put another way."""

    source: str
    reworded: Callable[[str], str] = str


# Changes to try, if what the user brings does not fit. None takes an option away.
Way = Mapping[str, str | bool | Moved | None]


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"\w+", name)[:3]).upper()


def _without_signs(words: str) -> str:
    return re.sub("[!.,]", "", words)


class Use(NamedTuple):
    """What a starter makes of a file that is brought to the start page."""

    kind: str  # picture, model, text, maze or font
    field: str
    words: str


class Starter(NamedTuple):
    """A command with some of its options filled in, and the format that it is downloaded in."""

    title: str
    summary: str
    command: str
    format: str
    options: Mapping[str, str | bool]
    fields: str = ""  # those to show first, with spaces between, if not the command's usual ones
    other_ways: tuple[Way, ...] = ()  # in the order of trying
    largest: float = math.inf  # mm: a solid with a longer side does not fit
    uses: tuple[Use, ...] = ()


_TOUR = {"route": "tour"}
_SHEET: dict[str, str | bool] = {"paper": "a4", "no_footer": True, "key": True}
_PAGE: dict[str, str | bool] = {"paper": "a4", "no_footer": True}
_ON_A_PLAQUE = {"plaque": Moved("text")}
_AS_INITIALS = ({"text": Moved("text", _initials)}, {"plaque": Moved("text", _initials)})
_FOR_A_MESSAGE = (
    {"reveal_text": Moved("reveal_text", _without_signs)},
    {"plaque": Moved("reveal_text")},
)

STARTERS = {
    "worksheet": Starter(
        title="Worksheet",
        summary="A page to print, with its answer",
        command="make",
        format="pdf",
        options={"title": "Find the way out", "age": "6-8", **_SHEET},
        fields="title age paper difficulty outline layout",
        other_ways=(
            {"fill": True},
            {"fill": True, "border": "exact"},
            {"artwork": Moved("mask")},
            {"shade": Moved("mask"), "age": None},
        ),
        uses=(Use("picture", "mask", "A maze in its shape"),),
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
            **_PAGE,
            "cell_size": "4",
            **_TOUR,
        },
        fields="text paper font wall_colour style",
        other_ways=({"cell_size": None}, _ON_A_PLAQUE | {"cell_size": "7", "landscape": True}),
        uses=(Use("font", "font", "A name in this font"),),
    ),
    "portrait": Starter(
        title="Portrait",
        summary="A photograph, drawn by the walls",
        command="make",
        format="pdf",
        options={"shade": SAMPLE_PHOTOGRAPH, **_PAGE, **_TOUR},
        fields="shade paper grid wall_colour outline",
        uses=(Use("picture", "shade", "A portrait, drawn by the walls"),),
    ),
    "hidden-message": Starter(
        title="Hidden message",
        summary="The solution spells your words",
        command="make",
        format="pdf",
        options={"reveal_text": "YES", **_SHEET},
        fields="reveal_text reveal paper title solution_colour",
        other_ways=({"cell_size": "2.3"}, *_FOR_A_MESSAGE),
        uses=(Use("picture", "reveal", "A picture that the solution draws"),),
    ),
    "card": Starter(
        title="Greeting card",
        summary="To fold, with a hidden message",
        command="make",
        format="pdf",
        options={
            "reveal_text": "I \N{BLACK HEART SUIT} U",
            "fold": True,
            "title": "For you",
            "caption": "With love from us all",
            "paper": "a4",
        },
        fields="reveal_text title caption paper solution_colour",
        other_ways=_FOR_A_MESSAGE,
    ),
    "class-set": Starter(
        title="Class set",
        summary="A sheet for each pupil, by name",
        command="book",
        format="pdf",
        options={"worksheets": True, "names": CLASS, "age": "6-8", "paper": "a4"},
        fields="names age paper title ink language outline",
        uses=(Use("text", "names", "A sheet for each name in it"),),
    ),
    "labyrinth": Starter(
        title="Labyrinth",
        summary="One path, to trace with a finger",
        command="make",
        format="pdf",
        options={"layout": "polar", "route": "labyrinth", "wall_colour": "#1d3557", **_PAGE},
        fields="route rings paper title layout wall_colour style",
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
        fields="ring_size band_width inscription profile relief material process",
    ),
    "signet": Starter(
        title="Signet ring",
        summary="A maze or an initial on its face",
        command="ring",
        format="stl",
        options={"signet": True, "process": "cast", "material": "gold", **_TOUR},
        fields="ring_size text outline face_size inscription material process mirror",
        other_ways=(_ON_A_PLAQUE, *_AS_INITIALS, {"inscription": Moved("plaque")}),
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
        fields="outline width ball levels rings printed_lid multi_material layout",
        other_ways=({"rings": None}, {"rings": None, "layout": None}),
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
        fields="text width outline hole inscription multi_material",
        other_ways=(
            {"width": "50"},
            {"width": "95"},
            _ON_A_PLAQUE,
            _ON_A_PLAQUE | {"width": "100"},
            *_AS_INITIALS,
        ),
        largest=105,
    ),
    "model": Starter(
        title="Your own model",
        summary="A maze all over any 3D model",
        command="surface",
        format="3mf",
        options={"shape": "egg", "size": "60", "multi_material": "#1d6f73,#f6ecd4", **_TOUR},
        fields="model size cell_size up multi_material shape",
        uses=(Use("model", "model", "A maze all over it"),),
    ),
    "photograph": Starter(
        title="Solve a photo",
        summary="The way, drawn on your picture",
        command="make",
        format="png",
        options={"maze": PHOTOGRAPH, "overlay": True},
        fields="maze start goal solution_colour overlay invert",
        uses=(Use("picture", "maze", "Solve the maze in it"),),
    ),
    "animal": Starter(
        title="Animal",
        summary="An illustrated page for a child",
        command="make",
        format="pdf",
        options={"artwork": "owl", "age": "6-8", **_SHEET},
        fields="artwork age paper caption language ink",
        other_ways=({"mask": Moved("artwork")}, {"shade": Moved("artwork"), "age": None}),
        uses=(Use("picture", "artwork", "A page with a maze inside the drawing"),),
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
        fields="diameter height silhouette text plaque floor multi_material",
        other_ways=({"cell_size": None}, _ON_A_PLAQUE),
    ),
    "laser": Starter(
        title="Laser cutting",
        summary="Layers for a ball maze",
        command="make",
        format="svg",
        options={"machine": "laser", "layout": "polar", "width": "200", "ball": "6", **_TOUR},
        fields="outline width ball kerf sheet_thickness lid layout",
        other_ways=({"layout": None},),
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
        uses=(Use("maze", "maze", "Open it"), Use("text", "maze", "Open the maze in it")),
    ),
}
