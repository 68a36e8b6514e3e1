"""The files that an item's page loads.

A page that is opened from a folder may fetch nothing, so its data comes as scripts.
"""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_SAVED_ANYWAY = (".stl", ".3mf", ".glb")  # no browser opens these


def web_files(
    downloads: Mapping[str, bytes], shown: Mapping[str, Any], thumbnail: bytes | None
) -> dict[str, bytes]:
    """Return the thumbnail, the views and the scripts that save downloads, by their paths.

    `shown` is the item's preview. Each SVG in it becomes a file, and its path takes its place.
    """
    files = {"view/thumbnail.png": thumbnail} if thumbnail else {}
    views = []
    for view in shown["views"]:
        pages = _page_files(view["name"], view["pages"])
        files |= pages
        views.append(view | {"pages": [f"{path}?{stamp([pages[path]])}" for path in pages]})
    preview = json.dumps({**shown, "views": views})
    files["view/shown.js"] = f"const shown = {preview};\n".encode()
    for name, data in downloads.items():
        if has_saver(name):
            encoded = base64.b64encode(data).decode()
            files[f"save/{name}.js"] = f'save("{name}", "{encoded}");\n'.encode()
    return files


def stamp(contents: Iterable[bytes]) -> str:
    """Return a short digest of files, to end their addresses with."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def has_saver(name: str) -> bool:
    """Tell whether a download needs a script to save it.

    From a folder, a browser opens a link's file if it can, instead of saving it.
    """
    return not name.endswith(_SAVED_ANYWAY)


def _page_files(view: str, pages: Sequence[str]) -> dict[str, bytes]:
    files = {}
    for number, svg in enumerate(pages, start=1):
        stem = view if number == 1 else f"{view}-{number}"
        files[f"view/{stem}.svg"] = svg.encode()
    return files
