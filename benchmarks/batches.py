"""Designed routes, a book, the showcase, and the studio's previews."""

import json
import signal
import subprocess
from collections.abc import Iterator
from functools import partial
from urllib.request import ProxyHandler, build_opener

from timing import Install, Row, best_of

STUDIO = "-m mazesmith studio --port 0 --no-browser --json"


def tours(install: Install, i: float) -> Iterator[Row]:
    for side, seeds, most in ((30, 9, 20), (100, 5, 80), (300, 2, 600)):
        line = f"make --grid {side}x{side} --difficulty extreme -o a.svg --seed"
        slowest = max(install.mazesmith(f"{line} {seed}", 1)[0] for seed in range(seeds))
        yield Row(f"process: extreme at {side}x{side}, slowest of {seeds}", slowest / i, "I", most)


def batches(install: Install, i: float) -> Iterator[Row]:
    book = "book --count 100 --seed 1 -o a.pdf"
    yield Row("process: a book of 100", install.mazesmith(book, 1)[0] / i, "I", 400)
    book = "book --count 20 --age 6-8 --seed 1 -o a.pdf"
    yield Row("process: a children's book of 20", install.mazesmith(book)[0] / i, "I", 50)
    install.mazesmith("gallery -o warming", 1)  # so that no kernel is compiled in the next
    seconds = install.mazesmith("gallery -o site", 1)[0]
    items = len(list((install.folder / "site/items").iterdir()))
    yield Row(f"process: the showcase, each of {items} items", seconds / items / i, "I", 3)
    yield Row("… unchanged", install.mazesmith("gallery -o site")[0], "s", 2)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([install.python, *STUDIO.split()], cwd=install.folder, **pipes) as server:
        url, opener = json.loads(server.stdout.readline())["url"], build_opener(ProxyHandler({}))

        def preview(command: str, **options: str) -> None:
            job = json.dumps({"command": command, "options": options}).encode()
            assert "figures" in json.load(opener.open(f"{url}api/preview", job))

        try:
            yield Row(
                "studio: answer for 40x40",
                best_of(9, partial(preview, "make", grid="40x40")),
                "s",
                0.2,
            )
            yield Row("studio: answer for a ring", best_of(5, partial(preview, "ring")), "s", 1)
        finally:
            server.send_signal(signal.SIGINT)
