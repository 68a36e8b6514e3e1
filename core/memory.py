"""Refusing work that the memory can't hold, since some libraries abort when it runs out."""

import mmap
from pathlib import Path

from mazesmith.core.errors import OptionError

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def check_memory(needed: float, cure: str) -> None:
    """Refuse unless this many more bytes can be had."""
    if not has_memory(needed):
        raise OptionError.about(
            "That needs about {:,.0f} MB more memory, and there is not so much. {}",
            needed / 1e6,
            cure,
        )


def has_memory(needed: float) -> bool:
    """Tell whether this many more bytes can be had."""
    return _can_reserve(int(needed)) and needed < _container_limit()


def _can_reserve(size: int) -> bool:
    """Try to reserve this many bytes. The pages are never touched, so it costs nothing."""
    try:
        mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY).close()
    except (OSError, OverflowError):
        return False
    return True


def _container_limit() -> float:
    """Return the container's limit in bytes, since it lets more be reserved than it can give."""
    try:
        return int(_CONTAINER_LIMIT.read_text())
    except (OSError, ValueError):  # there is none, or it says "max"
        return float("inf")
