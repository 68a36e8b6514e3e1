import os
import shutil
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from PIL import Image, ImageDraw

from mazesmith.cli import console, run
from mazesmith.plugins import forget, load_plugins

# For the workers and their processes, whose idle threads would take time from each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--sweeps", action="store_true", help="run every case of the long tests")
    parser.addoption("--only-sweeps", action="store_true", help="run what a plain run leaves out")


def pytest_collection_modifyitems(config, items):
    """Of a test marked `sweep(keep=N)`, a plain run takes N cases, evenly spread.

    Never mark a test in which a check must fail: every such case runs every time.
    """
    cases = {}
    for item in items:
        if (mark := item.get_closest_marker("sweep")) and not config.getoption("--sweeps"):
            cases.setdefault((item.function, mark.kwargs["keep"]), []).append(item)
    left_out = set()
    for (_, keep), own in cases.items():
        left_out |= set(own) - {own[it * len(own) // keep] for it in range(keep)}
    if config.getoption("--only-sweeps"):
        left_out = set(items) - left_out
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [it for it in items if it not in left_out]


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MAZESMITH_PLUGINS", raising=False)
    forget("call")
    load_plugins()  # which drops those of the test before


@pytest.fixture
def cli(capsys, monkeypatch):
    # Whether anything is left to compile depends on the tests before.
    monkeypatch.setattr(console, "on_compiling", lambda _: None)
    monkeypatch.setattr("mazesmith.core.kernel._announcers", [])

    def call(line, *more):
        return Result(run([*line.split(), *map(str, more)]), *capsys.readouterr())

    return call


@pytest.fixture
def heart(tmp_path):
    """A red heart, 320 by 289 pixels, off the middle of a white page."""
    t = np.linspace(0, 2 * np.pi, 200)
    x = 200 + 160 * np.sin(t) ** 3
    y = 180 - 10 * (13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t))
    picture = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(picture).polygon(list(zip(x, y, strict=True)), fill="red")
    picture.save(tmp_path / "heart.png")
    return tmp_path / "heart.png"


@pytest.fixture
def prusa_slicer():
    program = shutil.which("prusa-slicer")
    if program is None:
        assert os.environ.get("CI") != "true", "CI must install prusa-slicer"
        pytest.skip("prusa-slicer is not on the PATH")
    return program
