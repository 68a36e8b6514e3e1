"""Reading files within a size limit, and writing files whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

from mazesmith.core import limits
from mazesmith.core.errors import InputError, OutputError, suggest
from mazesmith.core.interrupts import clearing_up

DRAFT = ".mazesmith-{}.part"  # the name of a file until it is whole
_CHUNK_BYTES = 1 << 22  # few reads for a large file, and little memory for a small one


def read_bytes(path: Path, limit: int = limits.INPUT_BYTES) -> bytes:
    """Read a whole file or pipe, and refuse one of more than `limit` bytes."""
    try:
        data = _read_within(path, limit)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. {_suggest_sibling(path)}".strip()) from None
    except OSError as error:
        raise InputError(f"Can't read {path}: {_reason(error)}.") from None
    if data is None:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes.")
    return data


def _read_within(path: Path, limit: int) -> bytes | None:
    """Return a file's bytes, or None if it has more than `limit`."""
    if path.stat().st_size > limit:
        return None
    # In chunks, since a pipe has no size, and one read would set aside the whole limit.
    chunks = []
    size = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            size += len(chunk)
            if size > limit:
                return None
            chunks.append(chunk)
    return b"".join(chunks)


def read_stream(file: IO[Any], name: str) -> bytes:
    """Read the rest of an open file. Text is returned as UTF-8."""
    try:
        data = file.read(limits.INPUT_BYTES + 1)
    except UnicodeError:
        raise InputError(f"Can't read {name} as text. Open it with 'rb'.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Can't read {name}: {error}") from None
    if len(data) > limits.INPUT_BYTES:
        raise InputError(f"{name} is larger than the limit of {limits.INPUT_BYTES:,} bytes.")
    return data.encode(errors="replace") if isinstance(data, str) else bytes(data)


def check_writable(path: Path) -> None:
    """Refuse a target that can't be written, before any work is spent on it."""
    try:
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise OutputError(f"Can't write {path}: there is no folder {path.parent}. Create it.")
        if target.exists() and not target.is_file():
            raise OutputError(f"Can't write {path}: it is a folder or a device. Name a file.")
        if target.exists() and not os.access(target, os.W_OK):
            raise OutputError(f"Can't write {path}: it is read-only. Choose another name.")
        if not os.access(target.parent, os.W_OK):
            raise OutputError(f"Can't write {path}: its folder is read-only. Choose another.")
    except OSError as error:
        raise OutputError(f"Can't write {path}: {_reason(error)}.") from None


def identity_of(path: Path) -> object:
    """Return what is equal for two names of one file, as Cat.png and cat.png are on macOS."""
    try:
        status = path.stat()
    except OSError:  # it is yet to be written
        return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def refuse_overwriting(targets: Iterable[Path], sources: Iterable[Path]) -> None:
    """Refuse to overwrite a file that is also an input."""
    inputs = {identity_of(source) for source in sources}
    for target in targets:
        if identity_of(target) in inputs:
            raise OutputError(
                f"{target} is being read, so it can't be written. Choose another name."
            )


@clearing_up()
def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its target, and only then rename them all into place."""
    for path in contents:
        check_writable(path)
    drafts: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, data in contents.items():
            target = Path(os.path.realpath(path))
            draft = target.with_name(DRAFT.format(os.urandom(6).hex()))
            drafts[path] = draft, target
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
        for path in contents:
            draft, target = drafts[path]
            draft.replace(target)
    except OSError as error:
        raise OutputError(f"Can't write {path}: {_reason(error)}.") from None
    finally:
        for draft, _ in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def _suggest_sibling(path: Path) -> str:
    """Suggest a file of a similar name in the same folder, if there is one."""
    try:
        return suggest(path.name, [sibling.name for sibling in path.parent.iterdir()])
    except OSError:
        return ""


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
