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
PAGES_GROUP = "pages"  # the files that belong to no item; an item's group is named as its folder

_LOCK = ".mazesmith-gallery.lock"
_OUR_FOOTER = b"<footer>Made with mazesmith.</footer>"
# The only names that a build writes. A record that was edited can lead nowhere else.
_OUR_NAMES = re.compile(r"index\.html|(assets|compare|items)(/[a-z0-9][a-z0-9.-]*){1,3}")


@contextlib.contextmanager
def locked_site(folder: Path, on_waiting: Callable[[], None]) -> Iterator["Site"]:
    """Open a folder for one build at a time. `on_waiting` is called if another has it."""
    lock = FileLock(folder / _LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Checked first, so that no lock file is left in a folder that holds another site.
        Site(folder).refuse_foreign(PAGES_GROUP, {"index.html": b""})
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
    """A gallery's folder, in which a build replaces and removes only what a build has written.

    Files are written in groups. The record is a line of JSON for each group, and a later line
    replaces an earlier:

        {"group": name, "files": {path: size}, "key": what they were made from, "facts": {...}}

    A line without key and facts is added before the files are written, and a whole one after. So
    an interrupted build loses track of nothing, and the next one takes up where it stopped.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._entries: dict[str, dict[str, Any]] = {}  # the last line of each group
        self._owned: set[str] = set()  # the files in any line
        self._read_record()

    def facts(self, group: str, key: str | None = None) -> dict[str, Any] | None:
        """Return a group's facts if its files are whole, and were made with this key or any."""
        entry = self._entries.get(group, {})
        facts = entry.get("facts")
        if key not in (None, entry.get("key")) or not isinstance(facts, dict):
            return None
        is_whole = all(self._size(name) == size for name, size in dict(entry["files"]).items())
        return facts if is_whole else None

    def refuse_foreign(self, group: str, files: Mapping[str, bytes]) -> None:
        """Raise an error if writing these files would replace one that no build wrote."""
        for name, data in files.items():
            if not self._may_write(group, name, data):
                raise OutputError(
                    f"{self.folder / name} was not written by a gallery build. Move it, or give "
                    "another folder."
                )

    def write(
        self, group: str, key: str, files: Mapping[str, bytes], facts: Mapping[str, Any]
    ) -> None:
        """Write a group's files, and record them with their key and facts."""
        self.refuse_foreign(group, files)
        entry = {"group": group, "files": {name: len(data) for name, data in files.items()}}
        self._append_to_record(entry)
        self._owned |= set(files)
        try:
            for name in files:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Can't make a folder for {name}: {error.strerror}.") from None
        write_files({self.folder / name: data for name, data in files.items()})
        self._append_to_record(entry | {"key": key, "facts": facts})

    def keep_only(self, groups: Iterable[str]) -> None:
        """Remove all that builds wrote outside these groups, and write the record afresh."""
        entries = [self._entries[group] for group in sorted(groups)]
        wanted = {name for entry in entries for name in entry["files"]}
        unwanted = (self._owned - wanted) | self._drafts()
        for name in sorted(unwanted):
            self._remove(name)
        record = b"".join(map(_json_line, entries))
        if (self.folder / RECORD).read_bytes() != record:
            write_files({self.folder / RECORD: record})

    def _read_record(self) -> None:
        """Take in each line of the record, but for any that was cut short or spoilt."""
        record = self.folder / RECORD
        if not record.exists():
            return
        for line in record.read_bytes().splitlines():
            with contextlib.suppress(ValueError, KeyError, TypeError, RecursionError):
                entry = json.loads(line)
                self._owned |= {name for name in dict(entry["files"]) if _OUR_NAMES.fullmatch(name)}
                self._entries[entry["group"]] = entry

    def _append_to_record(self, entry: dict[str, Any]) -> None:
        line = _json_line(entry)
        self._entries[entry["group"]] = json.loads(line)  # just as a later build will read it
        try:
            with (self.folder / RECORD).open("ab") as record:
                record.write(b"\n" + line)  # the line before may have been cut short
        except OSError as error:
            raise OutputError(f"Can't write in {self.folder}: {error.strerror}.") from None

    def _may_write(self, group: str, name: str, data: bytes) -> bool:
        if not self._is_inside(name):
            return False
        if name in self._owned or not os.path.lexists(self.folder / name):
            return True
        # It may be a build's after all, with only the record of it gone.
        if name.endswith(".html"):
            return self._is_our_page(name)
        page_of_group = "index.html" if group == PAGES_GROUP else f"{group}/index.html"
        if group not in self._entries and self._is_our_page(page_of_group):
            return True
        return self._content(name) == data

    def _is_our_page(self, name: str) -> bool:
        return _OUR_FOOTER in (self._content(name) or b"")

    def _drafts(self) -> set[str]:
        """Find the half-written files that a build leaves if it is killed outright."""
        folders = {(self.folder / name).parent for name in self._owned}
        return {
            draft.relative_to(self.folder).as_posix()
            for folder in folders
            for draft in folder.glob(DRAFT.format("*"))
        }

    def _remove(self, name: str) -> None:
        """Remove a file, and each folder of the site that this leaves empty."""
        with contextlib.suppress(OSError):  # raised at the first folder that is not empty
            if self._is_inside(name):
                (self.folder / name).unlink(missing_ok=True)
                for parent in Path(name).parents[:-1]:
                    (self.folder / parent).rmdir()

    def _content(self, name: str) -> bytes | None:
        path = self.folder / name
        try:
            return path.read_bytes() if path.is_file() else None
        except OSError:
            return None

    def _size(self, name: str) -> int | None:
        path = self.folder / name
        return path.stat().st_size if path.is_file() else None

    def _is_inside(self, name: str) -> bool:
        """Tell whether a path is really in the folder, with no link on the way to it."""
        without_links = Path(os.path.realpath(self.folder), name)
        return os.path.realpath(self.folder / name) == str(without_links)


def _json_line(entry: Mapping[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"
