"""The jobs that people do most, and the larger ones that follow from them, as whole processes."""

from collections.abc import Iterator

from growth import TIMES
from PIL import Image, ImageDraw
from timing import Install, Row

# The work, its command, and its target in I.
JOBS = (
    ("a worksheet with its key", "make --paper a4 --route tour --key -o a.pdf", None),
    ("an illustrated page", "make --artwork owl --age 6-8 --paper a4 -o a.pdf", 10),
    ("a name", "make --text Olivia --route tour -o a.svg", 10),
    ("40x40 to SVG", "make --grid 40x40 -o a.svg", 3),
    ("150x150 to SVG", "make --grid 150x150 -o a.svg", 5),
    ("a GIF of the carving", "make --animate carve -o a.gif", 10),
    ("a ring to STL", "ring -o a.stl", 5),
    ("a picture of a ring", "ring -o a.png", 10),
    ("a signet to STL", "ring --layout polar --process cast -o a.stl", 15),
    ("a vase of hexagons", "cylinder --layout hex --silhouette 60,90,70 --height 140 -o a.stl", 50),
    ("a box to STL", "box -o a.stl", 8),
    ("a box, verified", "box --verify -o a.stl", 60),
    ("a spinner, verified", "ring --spinner --verify -o a.stl", 60),
    ("a ball cylinder, verified", "cylinder --ball 6 --verify -o a.stl", 60),
    (
        "a ball maze of 120x120 for a laser",
        "make --machine laser --ball 6 --layout hex --grid 120x120 -o a.svg",
        25,
    ),
)


def everyday(install: Install) -> Iterator[Row]:
    for work, line, target in JOBS:
        seconds, megabytes = install.mazesmith(f"{line} --seed 1")
        work = f"{work}: {seconds:.2f} s, {megabytes:.0f} MB"
        yield Row(work, seconds / install.yardstick_i(), "I", target)


def larger(install: Install) -> Iterator[Row]:
    plate = "plate --layout hex --ball 6 --verify --seed 1 -o a.stl --grid"
    small, large = (install.mazesmith(f"{plate} {it}", 2)[0] for it in ("14x14", "44x44"))
    yield Row("a verified ball plate, from 14x14 to 44x44", large / small, TIMES, 13)

    ImageDraw.Draw(mask := Image.new("L", (1200, 1200), 255)).circle((600, 600), 580, fill=0)
    ImageDraw.Draw(mask).ellipse((300, 300, 600, 700), fill=255)
    mask.save(install.folder / "mask.png")
    million = "make --grid 1000x1000 --seed 1 -o a.svg"
    stepped, smooth = (
        install.mazesmith(f"{million} --mask mask.png --border {it}", 2)[0]
        for it in ("stepped", "smooth")
    )
    yield Row(
        f"a mask at 1000x1000, smooth: {smooth:.1f} s", smooth / stepped, f"{TIMES} stepped", 3
    )
    yield Row(
        "Voronoi, a million cells", install.mazesmith(f"{million} --layout voronoi", 1)[0], "s", 20
    )

    warm = install.mazesmith(million)[0]
    for cache in install.compiled_kernels():
        cache.unlink()
    cold = install.run("-m", "mazesmith", *million.split(), runs=1)[0]
    yield Row(
        f"the first 1000x1000, which says that it compiles: {cold:.1f} s",
        cold / warm,
        f"{TIMES} a warm one",
    )
