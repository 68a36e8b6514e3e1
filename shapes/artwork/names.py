"""The built-in artwork."""

from pathlib import Path

from mazesmith.core.options import Kind, kinds

FOLDER = Path(__file__).parent / "animals"
# In an order in which neighbours differ.
ANIMALS = (
    "cat",
    "fish",
    "elephant",
    "owl",
    "turtle",
    "rabbit",
    "snail",
    "bear",
    "duck",
    "dinosaur",
    "mouse",
    "dog",
)


def _parse(value: object) -> str | Path:
    """Return the name of a built-in animal, or else the path of a file."""
    name = value.strip().lower() if isinstance(value, str) else None
    return name if name in ANIMALS else kinds.parse_path(value)


ARTWORK = Kind("FILE", _parse, ANIMALS, "FilePath")
