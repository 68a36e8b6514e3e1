"""Files that the page has sent. Options name them by a token, and never by a path."""

import hashlib
import re
from pathlib import Path

from mazesmith.studio.samples import CAT, PHOTOGRAPH, sample

LARGEST_BYTES = 100_000_000

_KEPT = 20
# What some system forbids in a name, or would take for a folder, a home or standard input.
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]|^~|^[.-]*$|[. ]$')


class Uploads:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths: dict[str, Path] = {}

    def add(self, name: str, data: bytes) -> str:
        """The token is a digest, a colon, and the file's name."""
        last = re.split(r"[/\\]", name)[-1].encode(errors="replace")[-200:].decode(errors="ignore")
        token = f"{hashlib.sha256(data).hexdigest()[:16]}:{_UNSAFE.sub('_', last)}"
        self._keep(token, data)
        return token

    def path(self, token: str) -> Path | None:
        if token in (CAT, PHOTOGRAPH) and token not in self.paths:
            self._keep(token, sample(token))
        return self.paths.get(token)

    def _keep(self, token: str, data: bytes) -> None:
        self.paths.pop(token, None)
        self.paths[token] = self.folder / hashlib.sha256(token.encode()).hexdigest()
        self.paths[token].write_bytes(data)
        if len(self.paths) > _KEPT:
            self.paths.pop(next(iter(self.paths))).unlink()
