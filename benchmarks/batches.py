"""A book, the showcase, and the studio's previews: uv run python benchmarks/batches.py"""

import json
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from urllib.request import ProxyHandler, build_opener

from timing import best_of, python

BOOK = "book --count 100 --paper 8.5x11in --seed 1 -o a.pdf"
STUDIO = "-m mazesmith studio --port 0 --no-browser --json"


def batches() -> Iterator[tuple[str, float, float]]:
    """Each with its seconds, and those that it should take at most."""
    with tempfile.TemporaryDirectory() as folder:
        yield "book of 100", best_of(1, partial(python, f"-m mazesmith {BOOK}", folder)), 15
        showcase = partial(python, "-m mazesmith gallery -o site", folder)
        yield "showcase, cold", best_of(1, showcase), 60
        yield "showcase, unchanged", best_of(3, showcase), 2
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *STUDIO.split()], **pipes) as server:
        url, opener = json.loads(server.stdout.readline())["url"], build_opener(ProxyHandler({}))

        def preview(command: str, **options: str) -> None:
            job = json.dumps({"command": command, "options": options}).encode()
            assert "figures" in json.load(opener.open(f"{url}api/preview", job))

        try:
            yield "studio, 40x40", best_of(5, partial(preview, "make", grid="40x40")), 0.2
            yield "studio, ring", best_of(5, partial(preview, "ring")), 1
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    numpy = best_of(5, partial(python, "-c __import__('numpy')"))
    for name, seconds, most in batches():
        print(f"{name:<22}{seconds:7.2f} s of {most:<4} {seconds / numpy:6.1f} imports of numpy")
