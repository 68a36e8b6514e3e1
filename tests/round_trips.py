"""Our own mazes, drawn and then spoilt as a scanner or a camera would, with a judge of answers."""

import io
import json
import random
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import numpy as np
from judges import sized
from PIL import Image, ImageFilter
from scipy import ndimage
from scipy.spatial import KDTree
from skimage.transform import ProjectiveTransform

import mazesmith
from mazesmith.cli import run
from mazesmith.export.drawing.options import STYLES
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS

CELL = 32  # pixels, as it is first drawn
INKS = [("black", "white")] * 5 + [
    ("navy", "white"), ("9d2235", "fff6dd"), ("999999", "white"), ("white", "14213d"),
    ("gold", "black"), ("darkgreen", "dfeeff"),
]  # fmt: skip
# Seeds below this draw from fewer layouts and outlines, so that they keep their pictures.
WIDER_FROM = 30_000


class Trip(NamedTuple):
    about: str
    back: ProjectiveTransform  # from the spoilt picture to the clean one
    walls: np.ndarray
    way: np.ndarray
    is_woven: bool
    flags: tuple[str, ...]


def random_maze(rng, is_wider):
    layouts, outlines = list(LAYOUTS)[: 10 if is_wider else 9], OUTLINES[: 30 if is_wider else 12]
    side = rng.randint(7, 16)
    recipe = sized(rng.choice(layouts), side + rng.randint(0, 4), side)
    look = {"style": rng.choice(STYLES), "marks": rng.choice(["arrows", "words", "dots", "none"])}
    chance = rng.random()
    if chance < 0.35:
        recipe = sized(recipe["layout"], side + 10, side + 10)
        recipe["outline"] = rng.choice(outlines)
    elif chance < 0.43:
        recipe = sized("square", side, side) | {"weave": 0.6}
        look["style"] = rng.choice(["lines", "hollow", "corridors"])
    elif chance < 0.5:
        recipe["room"] = 3
    elif chance < 0.57 and look["marks"] != "none":
        recipe["goal"] = "centre"
    if rng.random() < 0.3:
        look["title"] = "Find the way"
    look["wall_colour"], look["background"] = rng.choice(INKS)
    recipe |= {
        "algorithm": rng.choice(["backtracker", "wilson", "prim"]),
        "seed": rng.randrange(999),
    }
    return recipe, look


def spoilt(picture, rng):
    """Also returns the way back to the clean picture's pixels, and what was done."""
    zoom, turn = rng.uniform(0.42, 1.1), rng.choice([0, rng.uniform(-8, 8), rng.uniform(-180, 180)])
    is_photo = rng.random() < 0.6
    corners = np.array([0, picture.width, complex(*picture.size), 1j * picture.height])
    slant = 0.09 * min(picture.size) * is_photo
    moved = [it + complex(rng.uniform(-slant, slant), rng.uniform(-slant, slant)) for it in corners]
    moved = np.array(moved) * np.exp(1j * np.radians(turn))
    moved = np.column_stack((moved.real, moved.imag))
    moved -= moved.min(axis=0) - 10
    back = ProjectiveTransform.from_estimate(moved, np.column_stack((corners.real, corners.imag)))
    size, matrix = (moved.max(axis=0) + 10).astype(int), back.params / back.params[2, 2]
    picture = picture.transform(
        tuple(size), Image.Transform.PERSPECTIVE, matrix.ravel()[:8].tolist(),
        Image.Resampling.BILINEAR, fillcolor=picture.getpixel((0, 0)),
    )  # fmt: skip
    blur = rng.uniform(0, 1.3)
    picture = picture.filter(ImageFilter.GaussianBlur(blur))
    picture = picture.resize(tuple((size * zoom).astype(int)), Image.Resampling.LANCZOS)
    back = ProjectiveTransform(matrix @ np.diag([*size / picture.size, 1]))
    if is_photo:
        y, x = np.mgrid[0 : 1 : picture.height * 1j, 0 : 1 : picture.width * 1j]
        light = 1 - rng.uniform(0.1, 0.45) * np.hypot(x - rng.random(), y - rng.random())
        edge = np.tanh(25 * (x * rng.uniform(-1, 1) + y - rng.random()))
        light *= 1 - rng.uniform(0, 0.12) * (1 + edge)
        grain = np.random.default_rng(rng.randrange(999)).normal(0, rng.uniform(1, 5), x.shape)
        lit = (np.asarray(picture) * 0.85 + 20) * light[..., None] * (1, 0.96, 0.86)
        picture = Image.fromarray((lit + grain[..., None]).clip(0, 255).astype(np.uint8))
    return (
        picture,
        back,
        f"cells {CELL * zoom:.0f} px, turn {turn:.0f}, blur {blur:.1f}, photo {is_photo}",
    )


def make_trip(seed, file):
    rng = random.Random(seed)
    recipe, look = random_maze(rng, seed >= WIDER_FROM)
    maze, clean = mazesmith.make(**recipe), Path(file).with_suffix(".png")

    def drawn(**changes):
        mazesmith.save(maze, clean, cell_size=25.4 / 3, dpi=3 * CELL, **look | changes)
        return Image.open(clean).convert("RGB")

    plain = {"wall_colour": "black", "background": "white", "solution_colour": "red"}
    red, green, _ = np.moveaxis(np.asarray(drawn(solution=True, **plain)).astype(int), 2, 0)
    marks = "words" if look["marks"] == "words" else "none"  # words change the page's size
    ink = np.asarray(drawn(wall_colour="black", background="white", marks=marks).convert("L")) < 110
    labels = ndimage.label(ink, np.ones((3, 3)))[0]
    spans = [max(it.stop - it.start for it in box) for box in ndimage.find_objects(labels)]
    is_wall = np.append(False, np.array(spans) > 1.7 * CELL)  # marks may be passed over
    is_wall[labels[ndimage.minimum_filter(ink, CELL // 2)]] = False
    walls = is_wall[labels]
    picture, back, done = spoilt(drawn(), rng)
    picture.save(file, quality=rng.randint(55, 92))
    way = np.argwhere(red - green > 120)[:, ::-1]
    flags = ()
    if look["marks"] == "none" and maze.doors[1] is None:  # a user would point at the goal
        dots = (
            np.asarray(drawn(wall_colour="black", background="white", marks="dots").convert("L"))
            < 110
        )
        marked = ndimage.label(ndimage.binary_closing(dots & ~ink, iterations=CELL // 4))[0]
        goal = ndimage.center_of_mass(marked == 1 + np.bincount(marked[marked > 0] - 1).argmax())[
            ::-1
        ]
        flags = ("--goal", "{:.0f},{:.0f}px".format(*back.inverse(np.array([goal]))[0]))
    return Trip(f"{recipe} {look} {done}", back, walls, way, maze.is_woven, flags)


def solved(file, *flags):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run(["solve", str(file), "--json", *flags])
    return status, json.loads(out.getvalue()) if status < 2 else err.getvalue()


def verdict(trip, status, answer):
    """A right way keeps near the true one from end to end, and crosses no wall."""
    if status:
        return "refused" if status == 2 else "wrong: no path"
    line = trip.back(np.array(answer["pixels"]) + 0.5) - 0.5
    steps = np.linspace(0, 1, 4 * CELL)[:, None, None]
    points = (line[:-1] + steps * np.diff(line, axis=0)).reshape(-1, 2)
    x, y = np.rint(points).astype(int).clip(0, np.array(trip.walls.shape[::-1]) - 1).T
    if trip.walls[y, x].any() and not trip.is_woven:
        return "wrong: through a wall"
    if KDTree(trip.way).query(points)[0].max() > 2 * CELL:
        return "wrong: strays"
    return "right" if KDTree(points).query(trip.way)[0].max() < 2 * CELL else "wrong: falls short"
