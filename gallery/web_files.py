"""The files that an item's page loads. A page that is opened from a folder may fetch nothing, so
its data comes as scripts."""

import base64
import json
from collections.abc import Mapping
from typing import Any

_SAVED_ANYWAY = (".stl", ".3mf", ".glb")  # no browser opens these


def web_files(
    downloads: Mapping[str, bytes], shown: Mapping[str, Any], thumbnail: bytes | None
) -> dict[str, bytes]:
    files, views = {"view/thumbnail.png": thumbnail} if thumbnail else {}, []
    for view in shown["views"]:
        pages = {
            f"view/{view['name']}-{number}".removesuffix("-1") + ".svg": page.encode()
            for number, page in enumerate(view["pages"], start=1)
        }
        files |= pages
        views.append(view | {"pages": list(pages)})
    files["view/shown.js"] = f"const shown = {json.dumps({**shown, 'views': views})};\n".encode()
    for name, data in downloads.items():
        if has_saver(name):
            files[f"save/{name}.js"] = (
                f'save("{name}", "{base64.b64encode(data).decode()}");\n'.encode()
            )
    return files


def has_saver(name: str) -> bool:
    """From a folder, a browser opens a link's file instead of saving it. A script can save it."""
    return not name.endswith(_SAVED_ANYWAY)
