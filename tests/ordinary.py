"""Seeded requests of the kind that people make, and the rules that each result must keep.

`uv run python tests/ordinary.py FOLDER FIRST LAST` leaves a picture of each result there.
"""

import contextlib
import io
import json
import random
import re
import shlex
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

import mazesmith
from mazesmith.cli import run
from mazesmith.export.drawing.ages import AGES

NAMES = (
    *("Al", "Li", "Jo", "Max", "Zoë", "Noah", "Lily", "Emma", "Chloé", "Björn", "Amelia", "Oliver"),
    *("William", "Mohammed", "Alexandra", "Maximilian", "Christopher", "Konstantinos"),
    *("Anne-Charlotte", "Mary Jane", "Happy Birthday", "Łukasz", "Şebnem", "Nguyễn", "Иван"),
    *("Анастасия", "Σοφία", "Δημήτρης", "محمد", "فاطمة", "נועה", "Արամ", "ნინო"),
)
MESSAGES = ("HI", "YES", "40", "LOVE", "MARRY ME", "Ada", "7")
WRAPPING = ("square", "hex", "triangle", "octagon", "cairo", "voronoi")
LAYOUTS = (*WRAPPING, "polar", "polygon", "penrose")
OUTLINES = ("heart", "star", "circle", "hexagon", "diamond", "triangle", "cat", "fish", "rabbit")
ANIMALS = ("owl", "cat", "fish", "elephant", "rabbit", "dinosaur")
COMMANDS = ("make", "plate", "make", "ring", "make", "plate", "cylinder", "make", "plate", "box")
COMMANDS += (
    "make",
    "plate",
    "make",
    "ring",
    "book",
    "make",
    "cylinder",
    "plate",
    "make",
    "surface",
)
SIZES = {"paper", "width", "cell-size", "band-width", "diameter", "height", "inner-diameter"}
SIZES |= {"inner-height", "per-page", "face-size"}
PAGE, BED = (210, 279.4), 220

# Notes that tell how to use the result, or what was chosen. Any other tells of a shortfall.
INFORMATION = re.compile(
    "loose pieces|layers? of walls|dowels of|bolts of|A bit of up to|are set in|made in place"
    "|Wires lie low|Stack the trays|Print it with supports|drawn pale|KDP prints|spine is blank"
    "|stays plain|Read the picture|is marked, so|The (start|goal) is"
    "|Lay the ball in|Print the card on"
    "|No grid fits|Up is taken|is made \\d+ mm"
)
ADVISED_VALUE = re.compile(r"--([a-z-]+) (\d[\d.-]*\d|\d|a\d|square|tabloid)\b")


def request(seed):
    """Return a command and its options, of which None marks a switch."""
    rng, command = random.Random(seed), COMMANDS[seed % len(COMMANDS)]
    options = {}

    def maybe(share, name, *values):
        if rng.random() < share:
            options[name] = rng.choice(values) if values else None
        return name in options

    def shaped(*shares):
        kinds = {"text": NAMES, "plaque": NAMES, "outline": OUTLINES, "reveal-text": MESSAGES}
        kinds |= {"mask": ("house.png",), "artwork": ANIMALS}
        (name,) = rng.choices([*kinds, None], [*shares, 1 - sum(shares)])
        if name:
            options[name] = rng.choice(kinds[name])
        if name == "plaque" and command in ("make", "plate"):
            maybe(0.3, "outline", *OUTLINES[:4])
        return name

    shape = None
    if command != "surface":
        maybe(0.6, "layout", *(WRAPPING if command == "box" else LAYOUTS))
    if command == "make":
        shape = shaped(0.2, 0.2, 0.2, 0.07, 0.06, 0.07)
        if not maybe(0.4, "paper", "a4", "a4", "letter", "a5", "a3"):
            maybe(0.2, "width", 80, 120, 150, 200)
        if maybe(0.25, "machine", "laser", "laser", "plotter") and options["machine"] == "laser":
            if shape in (None, "outline", "plaque"):
                maybe(0.5, "ball", 6, 10, 12)
        elif "machine" not in options:
            maybe(0.5, "age", *AGES)
            maybe(0.2, "title", "Find the way")
            if not shape:
                maybe(0.15, "levels", 2, 3)
    elif command == "book":
        shape = shaped(0.15, 0.25, 0.2, 0, 0, 0)
        options["count"] = 3
        maybe(0.6, "age", *AGES)
        maybe(0.4, "paper", "6x9in", "letter", "a5")
        maybe(0.2, "per-page", 2, 4)
    elif command == "plate":
        shape = shaped(0.18, 0.22, 0.3, 0.04, 0.06, 0)
        maybe(0.5, "width", 30, 40, 60, 75, 100, 150)
        if shape in (None, "outline", "mask") and maybe(0.45, "ball", 4.76, 6, 10, 16):
            maybe(0.3, rng.choice(("lid", "printed-lid")))
        else:
            maybe(0.4, "hole", 3, 4)
            maybe(0.3, "relief", "engraved", "openwork")
    elif command == "ring":
        maybe(0.5, "ring-size", "US5", "US9", "UK-N", "EU62")
        maybe(0.4, "band-width", 4, 5, 6, 8, 12)
        if options.get("layout", "square") not in WRAPPING or rng.random() < 0.25:
            options["signet"] = None
            if not maybe(0.4, "outline", *OUTLINES):
                maybe(0.5, "text", "A", "K", "AT", "JRH", "Ж")
            maybe(0.3, "face-size", 14, 18, 20)
        elif not maybe(0.25, "spinner"):
            maybe(0.3, "relief", "engraved", "openwork")
            maybe(0.3, "profile", "comfort", "court")
        if options.get("relief") != "openwork":
            maybe(0.3, "inscription", "Ada & Tom", "Always", "14.2.2026")
    elif command == "cylinder":
        shape = shaped(0.2, 0.25, 0.2, 0, 0.05, 0)
        maybe(0.5, "diameter", 25, 40, 70)
        maybe(0.5, "height", 15, 40, 60)
        maybe(0.3, "floor")
        if not shape and options.get("layout", "square") in WRAPPING and maybe(0.5, "ball", 4, 6):
            return command, options | {"seed": seed}
        maybe(0.3, "relief", "engraved", "engraved", "translucent", "openwork")
        maybe(0.15, "mirror")
        if shape in ("outline", "mask"):
            maybe(0.4, "repeat", 2, 3)
    elif command == "box":
        maybe(0.5, "inner-diameter", 20, 25, 40)
        maybe(0.5, "inner-height", 25, 30, 60)
    else:
        options["shape"] = rng.choice(("cube", "sphere", "torus", "mobius", "egg", "pyramid"))
        maybe(0.6, "diameter", 15, 25, 40)
    if command not in ("make", "book"):
        maybe(0.5, "process", "fdm", "resin", "cast")
    if shape != "reveal-text":
        maybe(0.35, "route", "tour")
    return command, options | {"seed": seed}


def draw_house(file):
    picture = Image.new("L", (400, 400), "white")
    pen = ImageDraw.Draw(picture)
    pen.polygon([(20, 190), (200, 30), (380, 190), (330, 190), (330, 380), (70, 380), (70, 190)], 0)
    pen.rectangle((270, 50, 320, 150), 0)
    pen.rectangle((165, 270, 235, 380), 255)
    picture.save(file)


class Outcome(NamedTuple):
    options: dict
    figures: dict  # as --json prints them
    refusal: str  # the first, if its advice had to be followed
    faults: list


def words(options):
    return [
        f"--{name}" if value is None else f"--{name}={value}" for name, value in options.items()
    ]


def call(command, options, picture):
    files = ["out.pdf"] if command == "book" else ["out.json"]
    if command == "make":
        files.append("out.svg")
    if picture and command != "book":
        files.append(picture)
    printed, said = io.StringIO(), io.StringIO()
    line = [command, *words(options), "--json", *(f"--output={file}" for file in files)]
    if picture and command == "make":
        line.append("--dpi=60")
    if command == "book":
        line.append("--jobs=1")
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(said):
        status = run(line)
    return status, json.loads(printed.getvalue() or "{}"), said.getvalue().strip()


def followed(options, refusal):
    """Return the options as changed by each piece of advice that names its values."""
    ways = []
    for advice in refusal.rpartition(" Give ")[2].split("; or "):
        changed = dict(options)
        if "the words as --plaque instead of --text" in advice:
            changed["plaque"] = changed.pop("text")
        for name in re.findall(r"\bno --([a-z-]+)", advice):
            del changed[name]
        for name, value in ADVISED_VALUE.findall(advice):
            changed[name] = value
        if changed != options:
            ways.append(changed)
    return ways


def outcome(seed, picture=None):
    """Make a request in the working folder, follow any advice, and judge what comes of it."""
    command, options = request(seed)
    draw_house("house.png")
    status, figures, said = call(command, options, picture)
    said = said.rpartition("Error: ")[2]
    if status == 0:
        return Outcome(options, figures, "", faults(command, options, figures))
    ways = followed(options, said)
    if command == "book" and not ways:  # whose advice names no value
        ways = [options | {"paper": "a2", "per-page": 1}]
    if not ways:
        return Outcome(options, {}, said, ["the refusal has no advice to follow"])
    changed = ways[seed % len(ways)]
    status, figures, again = call(command, changed, picture)
    found = faults(command, changed, figures) if status == 0 else [f"the advice fails: {again}"]
    return Outcome(changed, figures, said, found)


def faults(command, options, figures):
    """List the rules that a result breaks."""
    if command == "book":
        cells = [mazesmith.make(**puzzle["recipe"]).cells for puzzle in figures["puzzles"]]
        return [f"it has only {min(cells)} cells"] if min(cells) < 24 else []
    found = []
    maze = mazesmith.load("out.json")
    stats = mazesmith.stats(maze)
    if stats.cells < 24 or stats.decisions < 3:
        found.append(f"it has {stats.cells} cells and {stats.decisions} choices")
    if command == "make":
        cell = drawn_cell(maze, options)
        if "age" in options and cell < 0.99 * AGES[options["age"]].finest_cell:
            found.append(f"cells of {cell:.1f} mm are too fine for the age")
        is_free = not SIZES & options.keys() and "ball" not in options
        finest = 6.2 if options.get("machine") == "laser" else 3.2
        finest = AGES[options["age"]].finest_cell if "age" in options else finest
        if is_free and np.any(np.sort(figures["size"]) > PAGE) and cell > finest + 0.01:
            found.append(f"at {figures['size']} it fits no page, with cells of {cell:.1f} mm")
    elif max(figures["size"]) > BED and not SIZES & options.keys() and "ball" not in options:
        could_shrink = figures.get("passage_width", 9) > 1
        if could_shrink:
            found.append(f"at {figures['size']} it fits no bed")
    return found


def drawn_cell(maze, options):
    """Measure the cell size from the walls in the SVG."""
    import svgelements

    shapes = svgelements.SVG.parse("out.svg", ppi=25.4).elements()
    boxes = np.array([it.bbox() for it in shapes if (it.id or "").startswith(("walls", "cut"))])
    if "levels" in options or "artwork" in options or "machine" in options:
        from mazesmith.output.product import Product
        from mazesmith.recipes.makers import maker

        typed = {name.replace("-", "_"): True if it is None else it for name, it in options.items()}
        anchors = Product(maze, None, output=maker("make").recipe(typed).output).draw().anchors
        return anchors[1][0] - anchors[0][0]
    return (boxes[:, 2].max() - boxes[:, 0].min()) / np.ptp(maze.layout.bounds[:, 0])


def shortfalls(figures):
    return [note for note in figures.get("notes", ()) if not INFORMATION.search(note)]


if __name__ == "__main__":
    folder, first, last = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.chdir(folder):
        for seed in range(first, last):
            began, (command, options) = time.perf_counter(), request(seed)
            try:
                result = outcome(seed, f"{seed}.png")
            except Exception as error:
                result = Outcome(options, {}, "", [repr(error)])
            line = {"request": shlex.join([command, *words(options)]), "refusal": result.refusal}
            line |= {"faults": result.faults, "notes": shortfalls(result.figures)}
            line |= {key: result.figures.get(key) for key in ("cells", "size")}
            line["seconds"] = round(time.perf_counter() - began, 1)
            print(json.dumps(line, ensure_ascii=False), flush=True)
