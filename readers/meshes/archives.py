"""Checking the size of a 3MF's archive, and rewriting what trimesh would misread in it."""

import io
import re
import zipfile

from mazesmith.core import limits
from mazesmith.core.errors import InputError

_FIRST_SPARE_ID = 2**30  # for the objects that we add to a 3MF, far above any of its own
# The id of an object, or of a component's object if that is in the same model.
_OBJECT_ID = re.compile(
    rb"""[<:](?:object|(component)(?![^>]*path=))\s[^>]*?\b(?:object)?id=["'](\w+)"""
)
# The attributes of a build item whose object is in another model.
_ITEM_ELSEWHERE = re.compile(rb"<item(\s[^>]*path=[^>]*?)/?>")


def with_items_in_root(data: bytes) -> bytes:
    """Wrap each build item of a 3MF that is in another model in an object of its own model.

    trimesh follows a component into another model, but not a build item.
    """
    holder = b'<object id="%d"><components><component%b/></components></object>'
    archive = zipfile.ZipFile(io.BytesIO(data))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as rewritten:
        for entry in archive.namelist():
            model = archive.read(entry)
            for number, item in enumerate(_ITEM_ELSEWHERE.findall(model), start=_FIRST_SPARE_ID):
                model = model.replace(b"</resources>", holder % (number, item) + b"</resources>")
                model = model.replace(b"<item" + item, b'<item objectid="%d"' % number, 1)
            rewritten.writestr(entry, model)
    return copy.getvalue()


def check_3mf_size(data: bytes, name: str) -> None:
    """Refuse a 3MF that unpacks to a huge one, or copies its objects exponentially often."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.filelist) > limits.INPUT_BYTES:
        raise InputError(f"{name} unpacks to more than {limits.INPUT_BYTES:,} bytes.")
    for entry in archive.namelist():  # a model may have any name
        components = _components_by_object(archive.read(entry))
        # Each round counts the bodies in every object one level of nesting deeper.
        bodies: dict[bytes, int] = {}
        for _ in range(limits.NESTING):
            bodies = {
                object_id: sum(bodies.get(part, 1) for part in parts) or 1
                for object_id, parts in components.items()
            }
            if max(bodies.values(), default=0) > limits.MESH_BODIES:
                raise InputError(f"{name} has more than {limits.MESH_BODIES:,} components.")


def _components_by_object(model: bytes) -> dict[bytes, list[bytes]]:
    """Map the id of each object in a 3MF's model to the ids of those that it is made of."""
    components: dict[bytes, list[bytes]] = {}
    current: list[bytes] = []
    for is_component, object_id in _OBJECT_ID.findall(model):
        if is_component:
            current.append(object_id)
        else:
            current = components.setdefault(object_id, [])
    return components
