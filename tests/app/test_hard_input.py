"""Limits, Ctrl-C, and installs that can't compile or cache."""

import io
import os
import runpy
import shutil
import signal
import struct
import subprocess
import sys
import time
import tracemalloc
import warnings
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image, PngImagePlugin

from mazesmith import workers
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
        ("make --grid 4000x4000 --dpi 300 -o a.png", b"", "limit is 120,000,000"),
        ("make --grid 4000x4000 -o a.pdf", b"", "5,080 mm"),
        ("surface torus --diameter 3000 -o a.stl", b"", "limit is 1000 mm"),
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
    monkeypatch.setattr("mazesmith.readers.recognise._find_mazes", None)
    Path("a").write_text((row * 20 + "\n") * 30)
    assert "the limit is 1,000" in cli("solve a").err


def mazesmith(line, before="", stdout=None, **environment):
    code = f"{before}\nfrom mazesmith.cli import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", code, *line.split()],
        stdout=stdout,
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
            assert process.communicate()[1].splitlines()[-1].startswith("Wrote")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


@pytest.mark.parametrize(
    ("line", "data", "words"),
    [
        ("solve a", b"+--+--+\n|S    |  <- begin here\n+  +--+\n|    G|\n+--+--+\n", "2 moves"),
        ("solve a", b"101\n1(" + b"#" * 90 + b"1\n", "row 0 has 3 cells and row 1 has 93"),
        ("make --mask a", b"\x1e\x1c\n\x1e\x1e", "neither text nor"),
    ],
)
def test_what_fuzzing_found(cli, line, data, words):
    Path("a").write_bytes(data)
    assert words in "".join(cli(line)[1:])


def finished(*arguments, **more):
    with mazesmith(*arguments, **more) as process:
        return process.communicate(timeout=90)[1], process.returncode


def capped(name, most):
    return f"import resource as r; r.setrlimit(r.RLIMIT_{name}, ({most}, {most}))"


@pytest.mark.parametrize("line", ["make --grid 5x5", "make --json", "list", "--help", "fairness"])
def test_a_full_disk_on_stdout_is_an_error(line):
    with Path("/dev/full").open("w") as full:
        said = finished(line, stdout=full)
    assert said == ("Error: Can't print the result: no space left on device.\n", 2)


def test_a_closed_stdout_matters_only_if_there_is_something_to_print():
    close = "import os, sys; os.close(1); sys.stdout = None"
    assert finished("make", close) == (
        "Error: Can't print the result: standard output is closed.\n",
        2,
    )
    assert finished("make -o a.svg", close)[1] == 0
    assert finished("make -o b.svg", "import sys; sys.stderr = open('/dev/full', 'w')")[1] == 0


def test_output_that_is_cut_short_is_an_error_even_unbuffered():
    with Path("a.txt").open("w") as file:
        said = finished("make --grid 30x30", capped("FSIZE", 1024), file, PYTHONUNBUFFERED="1")
    assert said == ("Error: Can't print the result: file too large.\n", 2)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_while_writing_leaves_no_draft(ending):
    send = f"import os, pathlib; pathlib.Path.replace = lambda *_: os.kill(os.getpid(), {ending})"
    assert finished("make -o a.svg -o a.json", send) == ("", -ending)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "line", ["make --grid 90x90 -o a.png", "plate --layout hex --grid 120x120 -o a.stl"]
)
def test_work_that_the_memory_cannot_hold_is_refused(line):
    said, status = finished(line, capped("AS", 700 << 20))
    assert (status, "MB more memory" in said) == (2, True), said


def test_a_large_png_gets_a_resolution_that_fits(cli, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1_000_000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 700_000)
    with warnings.catch_warnings(action="error"):
        said = cli("make --grid 30x30 -o a.png").err
    picture = PngImagePlugin.PngImageFile("a.png")
    assert 950_000 < picture.width * picture.height <= 1_000_000
    assert f"The PNG has {picture.info['dpi'][0]:.0f} dpi" in said
    assert "Leave out --dpi" in cli("make --grid 30x30 --dpi 300 -o a.png").err


def test_a_script_without_a_main_guard_is_told_so():
    Path("a.py").write_text("import mazesmith\nmazesmith.book('a.pdf', count=4, jobs=2)")
    said = subprocess.run([sys.executable, "a.py"], capture_output=True, text=True).stderr
    assert said.count("Traceback") == 1
    assert 'if __name__ == "__main__"' in said.splitlines()[-1]
    assert "memory" not in said.splitlines()[-1]


def test_windows_gets_61_workers_that_ignore_ctrl_c_from_their_start(monkeypatch):
    """Windows itself is mocked."""
    calls = []
    console = SimpleNamespace(SetConsoleCtrlHandler=lambda _, ignore: calls.append(ignore))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=console), raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(128))
    with monkeypatch.context() as on_windows:
        on_windows.setattr(sys, "platform", "win32")
        module = runpy.run_path(workers.__file__)
        with workers.held_back():
            calls.append("start")
    assert (module["cores"](), calls) == (61, [True, "start", False])


@pytest.mark.sweep(keep=0)
def test_a_changed_helper_is_compiled_anew():
    shutil.copytree(Path(workers.__file__).parent, "mazesmith", ignore=lambda *_: ["__pycache__"])
    script = (
        "import mazesmith; from mazesmith.core.kernel import forced\n"
        "for mode in 'compiled', 'interpreted':\n"
        "    with forced(mode): print(mazesmith.make(grid='6x6', seed=1).passages.tolist())"
    )

    def mazes():
        return subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()

    before, helpers = mazes(), Path("mazesmith/core/randomness.py")
    helpers.write_text(helpers.read_text().replace("rng.random()", "(rng.random() ** 2)"))
    after = mazes()
    assert before[0] == before[1] != after[1] == after[0]
