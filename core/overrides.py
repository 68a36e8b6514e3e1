"""Borrowing another library's global setting."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOCK = threading.RLock()


@contextmanager
def setting(owner: object, name: str, value: object) -> Iterator[None]:
    """Set an attribute for the length of a block. Other threads that do so wait their turn."""
    with _LOCK:
        before = getattr(owner, name)
        setattr(owner, name, value)
        try:
            yield
        finally:
            setattr(owner, name, before)
