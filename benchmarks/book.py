"""The whole process for a book of 100 puzzles: uv run python benchmarks/book.py"""

import subprocess
import sys
import tempfile
import time

BOOK = "book --count 100 --paper 8.5x11in --seed 1 -o a.pdf"


def seconds(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began


if __name__ == "__main__":
    numpy = min(seconds("-c", "import numpy") for _ in range(5))
    book = seconds("-m", "mazesmith", *BOOK.split())
    print(f"{book:.1f} s, which is {book / numpy:.0f} times the import of numpy")
