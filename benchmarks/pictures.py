"""Solve seeded round trips of spoilt pictures, and count the right, the refused and the wrong.

uv run python benchmarks/pictures.py [COUNT [FIRST_SEED]]
"""

import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image
from timing import PROJECT, Install, Row

sys.path.append(str(PROJECT / "tests"))
from round_trips import make_trip, solved, verdict


def photograph(install: Install) -> Iterator[Row]:
    make_trip(20, file := install.folder / "photo.jpg")
    picture = Image.open(file)
    zoom = (12e6 / picture.width / picture.height) ** 0.5
    picture.resize([round(it * zoom) for it in picture.size]).save(file)
    seconds, megabytes = install.mazesmith("solve photo.jpg -o answer.png", 2)
    yield Row("process: solve a photograph of 12 megapixels, and draw on it", seconds, "s", 8)
    yield Row("… its memory", megabytes, "MB", 1500)


def outcome(seed: int) -> str:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        trip = make_trip(seed, file := Path(folder, "a.jpg"))
        status, answer = solved(file, *trip.flags)
        found = verdict(trip, status, answer)
    if found != "right":
        print(seed, found, trip.about, flush=True)
    return found


if __name__ == "__main__":
    count, first = map(int, [*sys.argv[1:], *["1000", "0"][len(sys.argv) - 1 :]])
    with ProcessPoolExecutor() as pool:
        outcomes = Counter(pool.map(outcome, range(first, first + count)))
    print(", ".join(f"{number} {name}" for name, number in outcomes.most_common()))
    sys.exit(any("wrong" in it for it in outcomes))
