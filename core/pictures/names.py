"""The names of the built-in pictures, any of which serves as artwork, an outline or a mark."""

from pathlib import Path

from mazesmith.core.errors import InputError, suggest
from mazesmith.core.options import Kind, kinds

SUBJECTS = (
    *("bear", "cat", "dinosaur", "dog", "duck", "elephant"),
    *("fish", "mouse", "owl", "rabbit", "snail", "turtle"),
    *("balloon", "boat", "bus", "car", "train"),
    *("planet", "rocket", "ufo"),
    *("flower", "sandcastle", "pumpkin", "snowman"),
)

PICTURE_KINDS = "PNG, JPEG, HEIC, WebP, AVIF, GIF, BMP, TIFF, SVG or PDF"
PICTURE_ENDINGS = (
    *(".png", ".jpg", ".jpeg", ".heic", ".heif", ".webp", ".avif"),
    *(".gif", ".bmp", ".tif", ".tiff", ".svg", ".svgz", ".pdf"),
)


def _parse(value: object) -> str | Path:
    """Return the name of a built-in picture, or else the path of a file."""
    name = value.strip().lower() if isinstance(value, str) else None
    return name if name in SUBJECTS else kinds.parse_path(value)


def refuse_a_wrong_name(file: Path) -> None:
    """Refuse a file that isn't there, if it looks like a mistaken name of a built-in picture."""
    if not file.suffix and not file.exists():
        raise InputError(
            f"There is no file or built-in picture called {file.name!r}. "
            f"{suggest(file.name, SUBJECTS)}The pictures are {', '.join(sorted(SUBJECTS))}."
        )


PICTURE = Kind("FILE", _parse, SUBJECTS, "FilePath")


SAMPLE_PHOTOGRAPH = "sample-cat"
PHOTOGRAPH = Kind(
    "FILE",
    lambda value: value if value == SAMPLE_PHOTOGRAPH else kinds.parse_path(value),
    (SAMPLE_PHOTOGRAPH,),
    "FilePath",
)
