"""The folder that a gallery is built in, and its record of the files that builds have written."""

import contextlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from mazesmith.core.errors import OutputError
from mazesmith.core.files.disk import DRAFT, write_files

RECORD = ".mazesmith-gallery.jsonl"
_LOCK = ".mazesmith-gallery.lock"
_OUR_PAGE = b"<footer>Made with mazesmith.</footer>"

# The only names that a build writes. A record that was edited can lead nowhere else.
_OURS = re.compile(r"index\.html|(assets|compare|items)(/[a-z0-9][a-z0-9.-]*){1,3}")


@contextlib.contextmanager
def locked_site(folder: Path, on_waiting: Callable[[], None]) -> Iterator["Site"]:
    """Open the folder for one build at a time."""
    lock = FileLock(folder / _LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        Site(folder).refuse_foreign("pages", {"index.html": b""})
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_waiting()
            lock.acquire()
        site = Site(folder)
    except OSError as error:
        raise OutputError(f"Can't build in {folder}: {(error.strerror or '').lower()}.") from None
    try:
        yield site
    finally:
        lock.release()


class Site:
    """The record is a line of JSON for each group of files, and a later line replaces an earlier.

    A line is added before its files are written, and again after. So an interrupted build loses
    track of nothing, and the next one takes up where it stopped.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.groups: dict[str, dict[str, Any]] = {}
        self.owned: set[str] = set()
        record = (folder / RECORD).read_bytes() if (folder / RECORD).exists() else b""
        for line in record.splitlines():
            with contextlib.suppress(ValueError, KeyError, TypeError, RecursionError):
                entry = json.loads(line)
                self.owned |= {name for name in dict(entry["files"]) if _OURS.fullmatch(name)}
                self.groups[entry["group"]] = entry

    def facts(self, group: str, key: str) -> dict[str, Any] | None:
        """What was noted with a group, if it was made from the same things and is still whole."""
        entry = self.groups.get(group, {})
        if entry.get("key") != key or not isinstance(entry.get("facts"), dict):
            return None
        is_whole = all(self._size(name) == size for name, size in dict(entry["files"]).items())
        return entry["facts"] if is_whole else None

    def refuse_foreign(self, group: str, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            is_new = name not in self.owned and os.path.lexists(self.folder / name)
            if not self._is_inside(name) or (is_new and not self._was_lost(group, name, data)):
                raise OutputError(
                    f"{self.folder / name} was not written by a gallery build. Move it, or give "
                    "another folder."
                )

    def _was_lost(self, group: str, name: str, data: bytes) -> bool:
        """Whether a file is a build's after all, and only the record of it is gone."""
        if name.endswith(".html"):
            return _OUR_PAGE in (self._content(name) or b"")
        page = "index.html" if group == "pages" else f"{group}/index.html"
        is_forgotten = group not in self.groups and _OUR_PAGE in (self._content(page) or b"")
        return is_forgotten or self._content(name) == data

    def _content(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes() if (self.folder / name).is_file() else None
        except OSError:
            return None

    def write(
        self, group: str, key: str, files: Mapping[str, bytes], facts: Mapping[str, Any]
    ) -> None:
        self.refuse_foreign(group, files)
        entry = {"group": group, "files": {name: len(data) for name, data in files.items()}}
        self._note(entry)
        self.owned |= set(files)
        try:
            for name in files:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Can't make a folder for {name}: {error.strerror}.") from None
        write_files({self.folder / name: data for name, data in files.items()})
        self._note(entry | {"key": key, "facts": facts})

    def keep_only(self, groups: Iterable[str]) -> None:
        """Remove what earlier builds wrote and this one did not, and write the record afresh."""
        entries = [self.groups[group] for group in sorted(groups)]
        wanted = {name for entry in entries for name in entry["files"]}
        folders = {Path(name).parent for name in self.owned}
        # Only a build that was killed outright leaves drafts.
        drafts = (it for folder in folders for it in (self.folder / folder).glob(DRAFT.format("*")))
        unwanted = self.owned - wanted | {it.relative_to(self.folder).as_posix() for it in drafts}
        for name in sorted(unwanted):
            with contextlib.suppress(OSError):  # it is gone, or its folder holds the user's files
                if self._is_inside(name):
                    (self.folder / name).unlink(missing_ok=True)
                    for parent in Path(name).parents[:-1]:
                        (self.folder / parent).rmdir()
        record = b"".join(map(_line, entries))
        if (self.folder / RECORD).read_bytes() != record:
            write_files({self.folder / RECORD: record})

    def _note(self, entry: dict[str, Any]) -> None:
        self.groups[entry["group"]] = json.loads(_line(entry))
        try:
            with (self.folder / RECORD).open("ab") as record:
                record.write(b"\n" + _line(entry))  # the line before may have been cut short
        except OSError as error:
            raise OutputError(f"Can't write in {self.folder}: {error.strerror}.") from None

    def _size(self, name: str) -> int | None:
        path = self.folder / name
        return path.stat().st_size if path.is_file() else None

    def _is_inside(self, name: str) -> bool:
        """No link on the way may lead elsewhere."""
        return os.path.realpath(self.folder / name) == str(
            Path(os.path.realpath(self.folder), name)
        )


def _line(entry: Mapping[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"
