"""Limits, Ctrl-C, and installs that can't compile or cache."""

import io
import os
import signal
import struct
import subprocess
import sys
import time
import tracemalloc
import zlib
from pathlib import Path

import pytest
from PIL import Image

from mazesmith.core import limits


def png_that_claims(side):
    Image.new("1", (1, 1)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + file.getvalue()[24:29]
    return (
        file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]
    )


@pytest.mark.parametrize(
    ("line", "data", "words"),
    [
        ("make --grid 100000x100000", b"", "limit is 20,000,000"),
        ("plate --grid 2000x2000 -o a.stl", b"", "limit is 100,000"),
        ("make --grid 4000x4000 -o a.png", b"", "limit is 120,000,000"),
        ("make --grid 4000x4000 -o a.pdf", b"", "5,080 mm"),
        ("surface torus --diameter 3000 -o a.stl", b"", "1000 or less"),
        ("solve a", png_that_claims(60_000), "120,000,000 pixels"),
        ("make --mask a", png_that_claims(12_000), "120,000,000 pixels"),
        ("make --mask a", b'<!DOCTYPE a [<!ENTITY a "x"><!ENTITY b "&a;">]><svg/>', "entities"),
        ("solve a", b"1000000000 5\n#####\n#S.G#\n", "limit is 20,000,000"),
        ("solve a", b'{"a":' * 5000, "100 levels"),
        ("solve a", b"[" * 5000 + b"1", "100 levels"),
        ("make --wall-width inf", b"", "--wall-width inf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_limit_is_met_before_the_memory_is_taken(cli, line, data, words):
    Path("a").write_bytes(data)
    cli(line)  # imports
    tracemalloc.start()
    status, _, err = cli(line)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, words in err) == (2, True), err
    assert peak < 20e6


@pytest.mark.parametrize("row", ["#.#..", "1,0,1,0,0,", "+--" * 5, "1 0 1 0 0 "])
def test_a_text_is_judged_by_its_head(cli, monkeypatch, row):
    monkeypatch.setattr(limits, "FLAT_CELLS", 1000)
    monkeypatch.setattr("mazesmith.readers.recognise._mazes_among_text", None)
    Path("a").write_text((row * 20 + "\n") * 30)
    assert "the limit is 1,000" in cli("solve a").err


def mazesmith(line, before="", **environment):
    code = f"{before}\nfrom mazesmith.cli import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", code, *line.split()],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        start_new_session=True,
    )


@pytest.mark.parametrize(
    "line",
    ["make --layout voronoi --grid 900x900 -o a.svg", "book --count 2000 --jobs 2 -o a.pdf"],
)
def test_ctrl_c_leaves_no_traceback_no_file_and_no_worker(line):
    restore = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with mazesmith(line, restore) as process:
        time.sleep(2.5)
        os.killpg(process.pid, signal.SIGINT)
        # Workers hold the pipe too, so it closes only when the last has gone.
        assert process.communicate(timeout=30)[1] == ""
    assert process.returncode in (130, -signal.SIGINT)
    assert list(Path().iterdir()) == []


def test_the_same_maze_without_numba_and_with_nowhere_to_cache():
    eager = "from mazesmith.core import kernel; kernel.WORTH_LOADING = kernel.WORTH_CALLING = 5000"
    nowhere = "from numba.core import caching; caching.CacheImpl._locator_classes = []"
    cases = {"a": "import sys; sys.modules['numba'] = None", "b": nowhere}
    for name, before in cases.items():
        with mazesmith(
            f"make --grid 36x36 --seed 1 -o {name}.json", f"{eager}\n{before}"
        ) as process:
            assert process.communicate()[1].startswith("Wrote")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


@pytest.mark.parametrize(
    ("line", "data", "words"),
    [
        ("solve a", b"+--+--+\n|S    |  <- begin here\n+  +--+\n|    G|\n+--+--+\n", "2 moves"),
        ("solve a", b"101\n1(" + b"#" * 90 + b"1\n", "row 0 has 3 cells and row 1 has 93"),
        ("make --mask a", b"\x1e\x1c\n\x1e\x1e", "is neither text nor"),
        ("make --encoding ascii --mask a", b"\x1e\x1c\n\x1e\x1e", "holds no grid"),
    ],
)
def test_what_fuzzing_found(cli, line, data, words):
    Path("a").write_bytes(data)
    assert words in "".join(cli(line)[1:])
