"""Files that the page has sent. Options name them by a token, and never by a path."""

import hashlib
import re
from pathlib import Path

LARGEST_BYTES = 20_000_000

_KEPT = 20


class Uploads:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths: dict[str, Path] = {}

    def add(self, name: str, data: bytes) -> str:
        """The token is a digest, a colon, and a plain form of the name."""
        plain = re.sub(r"[^\w.-]+", "-", re.split(r"[/\\]", name)[-1])[-60:].strip(".-") or "file"
        token = f"{hashlib.sha256(data).hexdigest()[:16]}:{plain}"
        self.paths.pop(token, None)
        self.paths[token] = self.folder / hashlib.sha256(token.encode()).hexdigest()
        self.paths[token].write_bytes(data)
        if len(self.paths) > _KEPT:
            self.paths.pop(next(iter(self.paths))).unlink()
        return token
