"""Fuzz one of our readers, outside CI. Anything but an answer or a MazeError is a finding.

    uv run --with atheris python tests/fuzz.py TARGET -max_total_time=600

The targets are text, saved, picture, mask, mesh, book, gallery and scenarios.

Keep each finding in tests/app/test_hard_input.py.
"""

import contextlib
import io
import json
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

import atheris
import numpy as np
from PIL import Image

with atheris.instrument_imports(include=["mazesmith"]):
    import mazesmith
    from mazesmith import gallery_runner
    from mazesmith.api import public  # noqa: F401
    from mazesmith.books.reading import read_book
    from mazesmith.cli import run
    from mazesmith.core import limits
    from mazesmith.gallery.recipes import read_recipes
    from mazesmith.readers.meshes import read as meshes  # noqa: F401
    from mazesmith.readers.pictures import read as pictures  # noqa: F401
    from mazesmith.readers.pictures.mazes import traced_maze  # noqa: F401
    from mazesmith.shapes.masks.read import read_mask

from readers import test_pastes, test_readers

FOLDER = Path(tempfile.mkdtemp())
FILE = FOLDER / "input"


def written(item, extension, **looks):
    return mazesmith.save(item, FOLDER / f"seed.{extension}", **looks)[0].read_bytes()


def solve(data):
    FILE.write_bytes(data)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        run(["solve", str(FILE), "--json"])


def saved(data):
    FILE.write_bytes(data)
    maze = mazesmith.load(FILE)
    mazesmith.stats(maze)
    mazesmith.save(maze, FOLDER / "drawn.svg", solution=True)


def pixels(data):
    """Pillow's decoders are not ours, so the bytes are the pixels."""
    width = data[0] + 1 if data else 1
    if height := (len(data) - 1) // width if data else 0:
        grey = np.frombuffer(data, np.uint8, width * height, 1).reshape(height, width)
        Image.fromarray(grey).save(FILE, "BMP")
        mazesmith.load(FILE)


def book(data):
    FILE.write_bytes(data)
    read_book(FILE, {})


def gallery(data):
    FILE.write_bytes(data)
    read_recipes(FILE, gallery_runner.runner(1))


def scenarios(data):
    FILE.write_bytes(data)
    (FOLDER / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n")
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        run(["solve", str(FOLDER / "a.map"), "--scenarios", str(FILE)])


def mask(data):
    FILE.write_bytes(data)
    read_mask(FILE, invert=len(data) % 2 == 1, encoding=None)


def mesh(data):
    """A ZIP would not survive being mutated, so a 3MF's model is packed afresh."""
    FILE.write_bytes(data)
    if data.startswith(b"<"):
        with zipfile.ZipFile(FILE, "w") as archive:
            archive.writestr("3D/3dmodel.model", data)
    mazesmith.check(FILE)


def seeds(target):
    if target == "text":
        texts = [*test_readers.BLOCK_FILES.values(), *test_readers.THIN_FILES.values()]
        texts += [
            '{"A": {"B": 3}, "B": {"A": 1}}',
            "{1: [2], 2: [(1, 2)]}",
            test_pastes.BOXES,
            test_pastes.table("ABCD", test_pastes.ROWS),
            "A: B, C\nB: A",
            "> maze = [[0,0],[0,1]]\n> start = (1, 0)",
            "# seed\nD53\n956\nC57",
            "--- One ---\n#####\n#@ $#\n     \n#####\n-----",
            "2 2\n00\n00\n1\n0 0 1 1",
            " - - -\n|S . .|\n - -\n|F . .|\n - - -",
            " _____\n|_  | |\n|_____|",
            "+--+--+\n|S cc |\n+--+ c+\n|G    |\n+--+--+",
            "w: 4\n---\nS 2 0 10\n1 # 5 -1\n1 1.5 9 G",
        ]
        return [text.encode() for text in texts]
    if target in ("book", "gallery"):
        return [(Path(__file__).parent / f"released/recipes/{target}.toml").read_bytes()]
    if target == "scenarios":
        return [b"version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t3.0\n"]
    if target == "saved":
        recipes = [
            {"grid": "2x2", "wrap": True},
            {"layout": "polar", "rings": 1},
            {"grid": "4x3", "weave": 1},
        ]
        return [
            json.dumps(
                json.loads(written(mazesmith.make(seed=4, **it), "json")), separators=",:"
            ).encode()
            for it in recipes
        ]
    if target == "picture":
        blocks = 255 - 255 * np.array(test_readers.BITS, np.uint8)
        thin = Image.open(
            io.BytesIO(written(mazesmith.make(grid="3x3"), "png", dpi=25, marks="none"))
        )
        greys = [blocks, blocks.repeat(3, 0).repeat(3, 1), np.asarray(thin.convert("L"))]
        return [bytes([grey.shape[1] - 1]) + grey.tobytes() for grey in greys]
    if target == "mask":
        return [
            b"..X\nX..\n",
            b"Title\n ##\n####\n",
            b"0,1\n1,1\n",
            b'<svg viewBox="0 0 900 9"><rect width="4" height="4"/></svg>',
            b'<svg viewBox="0 0 9 9"><path d="M1 1H12a3 3 0 0 1 0 5z" fill="none" stroke="red" '
            b'stroke-width=".001" transform="scale(2)"/><text font-family="A">a</text></svg>',
        ]
    corners = "vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
    facet = f"facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet\n"
    model = (
        '<model unit="inch"><resources><object id="1"><mesh><vertices>'
        '<vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/>'
        '</vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles>'
        '</mesh></object><object id="2"><components><component objectid="1"/></components>'
        '</object></resources><build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 0"/>'
        "</build></model>"
    )
    return [
        f"solid\n{facet}endsolid".encode(),
        bytes(80) + b"\1\0\0\0" + bytes(range(50)),
        model.encode(),
        b"v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nf 2 3 4 1\n",
        b"ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
        b"property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n"
        b"0 0 0 4 0 0 1 1 0 0 4 0\n4 1 2 3 0\n3 0 1 2\n",
    ]


if __name__ == "__main__":
    target, *flags = sys.argv[1:]
    readers = {it.__name__: it for it in (saved, mask, mesh, book, gallery, scenarios)}
    read = (readers | {"text": solve, "picture": pixels})[target]
    (corpus := FOLDER / "corpus").mkdir()
    for number, seed in enumerate(seeds(target)):
        (corpus / str(number)).write_bytes(seed)
    warnings.simplefilter("ignore")
    warnings.simplefilter("error", RuntimeWarning)

    def attempt(data):
        with contextlib.suppress(mazesmith.MazeError), limits.at_most(20_000):
            read(data)

    atheris.Setup(
        [sys.argv[0], str(corpus), "-timeout=20", "-max_len=2000", "-rss_limit_mb=8000", *flags],
        attempt,
    )
    atheris.Fuzz()
