"""Files that the page has sent. Options name them by a token, and never by a path."""

import hashlib
import re
from pathlib import Path

from mazesmith.studio.samples import SAMPLES, sample

LARGEST_BYTES = 100_000_000

_MOST_KEPT = 20  # files; with the largest size, this bounds the disk that is used
_LONGEST_NAME = 200  # bytes, which leaves room for a prefix within the 255 that most systems allow
# What some system forbids in a name, or would take for a folder, a home or standard input.
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]|^~|^[.-]*$|[. ]$')


class Uploads:
    """The latest uploads, in a folder. A token is a digest of a file, a colon, and its name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path] = {}  # by token, the oldest first

    def add(self, name: str, data: bytes) -> str:
        """Keep a file, and return its token."""
        token = f"{hashlib.sha256(data).hexdigest()[:16]}:{_safe_name(name)}"
        self._keep(token, data)
        return token

    def path(self, token: str) -> Path | None:
        """Return where the file of a token is kept, if it is. A sample is made when asked for."""
        if token in SAMPLES and token not in self._paths:
            self._keep(token, sample(token))
        return self._paths.get(token)

    def _keep(self, token: str, data: bytes) -> None:
        path = self._folder / hashlib.sha256(token.encode()).hexdigest()
        self._paths.pop(token, None)  # so that a file that is sent again counts as the newest
        self._paths[token] = path
        path.write_bytes(data)
        if len(self._paths) > _MOST_KEPT:
            oldest = next(iter(self._paths))
            self._paths.pop(oldest).unlink()


def file_name_in(token: str) -> str:
    return token.partition(":")[2]


def _safe_name(name: str) -> str:
    """Return a file's name without its folders, in a form that every system takes."""
    base_name = re.split(r"[/\\]", name)[-1]
    # The end is kept, since it holds the extension.
    shortened = base_name.encode(errors="replace")[-_LONGEST_NAME:].decode(errors="ignore")
    return _UNSAFE.sub("_", shortened)
