"""A file that is read is never written, by whatever name."""

from pathlib import Path

import pytest
from PIL import Image

import mazesmith
from mazesmith.core.errors import OutputError


@pytest.fixture
def cat():
    """Give one picture two names, as a disk that ignores case does."""
    Image.new("L", (20, 20)).save("Cat.png")
    Path("same.png").hardlink_to("Cat.png")
    yield
    assert Path("same.png").samefile("Cat.png")


@pytest.mark.parametrize("flag", ["--mask", "--goal-picture"])
def test_the_command_line_knows_an_input_by_another_name(cli, cat, flag):
    status, _, error = cli(f"make {flag} Cat.png -o same.png")
    assert (status, "is being read" in error) == (2, True)


def test_python_keeps_what_a_maze_was_made_from(cat):
    with pytest.raises(OutputError, match="is being read"):
        mazesmith.save(mazesmith.make(mask="Cat.png"), "same.png")
    with pytest.raises(OutputError, match="is being read"):
        mazesmith.save(mazesmith.make(), "same.png", start_picture="Cat.png")
