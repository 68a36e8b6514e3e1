"""Draw the mazes that the README and the manual show: uv run python docs/draw_pictures.py"""

import contextlib
import io
import json
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import sync_playwright

import mazesmith
from mazesmith.cli import run
from mazesmith.core.pictures.bitmaps import on_white, rasterised
from mazesmith.core.pictures.names import SUBJECTS as ILLUSTRATED
from mazesmith.export.drawing.options import STYLES
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.outlines.side_views import ANIMALS
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import RoundTiling

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from round_trips import spoilt

FOLDER = Path(__file__).parent / "pictures"
FROM_THE_SHOWCASE = {
    "egg": "thumbnail.png",
    "help-the-owl": "puzzle.svg",
    "puzzle-box": "thumbnail.png",
    "the-answer-is-yes": "answer.svg",
    "court-ring": "thumbnail.png",
    "ball-round-a-cylinder": "thumbnail.png",
    "signet": "thumbnail.png",
    "pen-pot": "thumbnail.png",
    "lampshade": "thumbnail.png",
}
PAGES = {
    "sheet": ('make --paper a4 --title "Find the way" --key --seed 7', 2),
    "class-set": ("book --worksheets --names class.txt --age 4-6 --ink black --seed 7", 3),
    "card": ('make --reveal-text "HAPPY BIRTHDAY" --fold --title "For Sam" --seed 1', 1),
    "birthday": ('make --text "Happy Birthday" --paper a4 --seed 7', 1),
}


def draw(name: str, solution: bool = False, style: str = "lines", **options: object) -> None:
    maze = mazesmith.make(seed=7, **options)
    mazesmith.save(maze, FOLDER / f"{name}.svg", solution=solution, style=style)


def draw_solid(name: str, solid: mazesmith.Solid, **options: object) -> None:
    (file,) = mazesmith.save(solid, FOLDER / f"{name}.png", **options)
    picture = Image.open(file)
    blank = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    picture = picture.crop(ImageChops.difference(picture, blank).getbbox())
    keep(name, picture)


def keep(name: str, picture: Image.Image, side: int = 720) -> None:
    picture.thumbnail((side, side))
    few = picture.convert("RGB").quantize(128, dither=Image.Dither.NONE)
    few.save(FOLDER / f"{name}.png", optimize=True)


def draw_the_pictured(folder: Path) -> None:
    portrait = mazesmith.make(shade="sample-cat", seed=7)
    mazesmith.save(portrait, photo := folder / "maze.png", marks="none", dpi=100)
    keep("portrait", Image.open(photo).convert("L"))
    sheet = Image.new("RGB", (8 * 400, 3 * 440), "white")
    for place, name in enumerate(ILLUSTRATED):
        maze = mazesmith.make(artwork=name, grid="15x17", route="tour", seed=7)
        mazesmith.save(maze, photo, style="rounded")
        tile = ImageOps.pad(Image.open(photo), (400, 440), color="white")
        sheet.paste(tile, (place % 8 * 400, place // 8 * 440))
    keep("artwork", sheet, 1440)
    words = {"title": "My First Mazes", "age": "4-6", "paper": "8.5x11in"}
    mazesmith.book(folder / "a.pdf", cover=folder / "cover.pdf", count=24, seed=7, **words)
    keep("cover", pypdfium2.PdfDocument(folder / "cover.pdf")[0].render().to_pil(), 960)


def draw_the_pages(folder: Path) -> None:
    """Run the commands of `PAGES`, and keep the first pages of each side by side."""
    (folder / "class.txt").write_text("Ada\nChristopher\nZoë\n", "utf-8")
    for name, (line, count) in PAGES.items():
        with contextlib.chdir(folder):
            if run([*shlex.split(line), "-o", "a.pdf"]):
                raise SystemExit(1)
            document = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())
        pages = [document[number].render(1.5).to_pil() for number in range(count)]
        framed = [ImageOps.expand(ImageOps.expand(page, 3, "grey"), 12, "white") for page in pages]
        keep(name, Image.fromarray(np.hstack([page.convert("RGB") for page in framed])), 840)


def draw_the_pieces(folder: Path) -> None:
    """Show a laser's two files, with their hairlines made visible."""
    line = "make --layout polar --machine laser --width 200 --ball 10 --route tour --seed 7 -o"
    run([*line.split(), str(folder / "cut.svg")])
    pieces = []
    for file in (folder / "cut.svg", folder / "cut-base.svg"):
        svg = re.sub(r'stroke-width="[^"]*"', 'stroke-width="0.7"', file.read_text())
        pieces.append(on_white(rasterised(svg, file.name, 400)))
    keep("laser", Image.fromarray(np.hstack(pieces)), 800)


def draw_the_overlay(folder: Path) -> None:
    maze = mazesmith.make(layout="polar", rings=8, route="tour", seed=7)
    (file,) = mazesmith.save(maze, folder / "a.png", title="Find the way", dpi=150)
    spoilt(Image.open(file).convert("RGB"), random.Random(2))[0].save(file)
    run(["solve", str(file), "--overlay", "-o", str(answer := folder / "answer.png")])
    keep("overlay", Image.open(answer), 480)


def draw_the_egg() -> None:
    egg = mazesmith.surface("egg", size=60, route="tour", seed=7)
    draw_solid("model-egg", egg, multi_material="264653,f6ecd4,d62839")
    mazesmith.save(egg.maze, FOLDER / "model-key.png", solution=True, dpi=110)


def draw_the_lesson() -> None:
    texts = (FOLDER.parent / "lesson.md").read_text().split("```text")
    flags = ("--compare", "--solver", "bfs,dfs", "--animate", "solve")
    ends = ("--start", "North Gate", "--goal", "South Quay", "--speed", "0.4")
    with tempfile.TemporaryDirectory() as folder:
        for name, text, more in (("railway", texts[1], ends), ("race", texts[-1], ())):
            (file := Path(folder, name)).write_text(text.split("```")[0])
            run(["solve", str(file), *flags, *more, "-o", str(FOLDER / f"{name}.svg")])


def copy_from_the_showcase() -> None:
    with tempfile.TemporaryDirectory() as site:
        if run(["gallery", "-o", site]):
            raise SystemExit(1)
        for slug, view in FROM_THE_SHOWCASE.items():
            source = Path(site, "items", slug, "view", view)
            shutil.copyfile(source, FOLDER / f"{slug}{source.suffix}")
        keep_a_screenshot("gallery", Path(site, "index.html").as_uri())


def draw_the_studio() -> None:
    command = [sys.executable, "-m", "mazesmith", "studio", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            keep_a_screenshot("studio", json.loads(server.stdout.readline())["url"])
        finally:
            server.send_signal(signal.SIGINT)


def keep_a_screenshot(name: str, address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(address, wait_until="networkidle")
        keep(name, Image.open(io.BytesIO(page.screenshot())), 1000)


if __name__ == "__main__":
    for algorithm in ALGORITHMS:
        draw(f"algorithm-{algorithm}", algorithm=algorithm, grid="16x16")
    draw("plaque", style="rounded", plaque="Mohammed", grid="15x11", route="tour")
    for layout, tiling in LAYOUTS.items():
        if isinstance(tiling, RoundTiling):
            draw(f"layout-{layout}", layout=layout, rings=6)
        else:
            across = 22 if layout == "vortex" else 12
            draw(
                f"layout-{layout}", layout=layout, grid=tiling.grid_for(across, across, wrap=False)
            )
    for style in STYLES:
        draw(f"style-{style}", style=style, grid="7x7")
    draw("woven", solution=True, grid="14x14", weave=0.8)
    for animal in ANIMALS:
        draw(f"outline-{animal}", outline=animal, grid="18x22")
    draw("route-tour", solution=True, outline="fish", route="tour")
    draw("route-via", solution=True, grid="14x14", via=("centre", "right", "left"))
    draw("route-labyrinth", layout="polar", route="labyrinth")
    draw("route-roman", route="labyrinth")
    draw("route-classical", route="classical")
    draw("route-reveal", reveal_text="YES")
    draw("route-revealed", solution=True, reveal_text="YES")
    draw("levels", solution=True, levels=3, grid="8x8")
    trays = mazesmith.plate(levels=4, ball=6, seed=7)
    draw_solid("trays", trays, multi_material="264653,e9c46a")
    with tempfile.TemporaryDirectory() as scratch:
        draw_the_pictured(Path(scratch))
        draw_the_overlay(Path(scratch))
        draw_the_pages(Path(scratch))
        draw_the_pieces(Path(scratch))
    cast = {"process": "cast", "material": "silver"}
    draw_solid("pendant", mazesmith.plate(layout="polar", width=30, hole=3, seed=7, **cast))
    draw_the_egg()
    draw_the_lesson()
    copy_from_the_showcase()
    draw_the_studio()
