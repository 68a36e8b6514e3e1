"""The objects of a 3MF, and the roles that a slicer's project gives their volumes.

PrusaSlicer lists runs of each object's triangles as volumes. Bambu Studio and OrcaSlicer list its
components as parts. Either way a reader that knows nothing of this takes a modifier for a solid,
so the archive is written again with only the volumes of one role.
"""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

from lxml import etree

PART, NEGATIVE = "part", "negative"
_ROLES = {
    "ModelPart": PART,
    "normal_part": PART,
    "NegativeVolume": NEGATIVE,
    "negative_part": NEGATIVE,
}
_SETTINGS = ("Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config")
_ROOT_MODEL = "3d/3dmodel.model"

Element = Any


class Project:
    """A 3MF archive. Its objects are the items of its build, numbered from 0."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        entries = self._archive.namelist()
        self._root = next((entry for entry in entries if entry.lower() == _ROOT_MODEL), None)
        settings = (self._parsed(entry) for entry in _SETTINGS if entry in entries)
        self._settings = {own.get("id"): own for each in settings for own in each.iter("object")}

    def names(self) -> list[str]:
        """List the name of each object, or "" where it has none."""
        if not self._root:
            return []
        model = self._parsed(self._root)
        own_names = {own.get("id"): own.get("name", "") for own in model.iter("{*}object")}
        ids = (item.get("objectid") for item in model.iterfind("{*}build/{*}item"))
        return [_value(self._settings.get(id_), "name") or own_names.get(id_, "") for id_ in ids]

    @property
    def roles(self) -> set[str | None]:
        """The roles of all its volumes. None is that of a modifier, a blocker or an enforcer."""
        return {_role(volume) for own in self._settings.values() for volume in _volumes(own)}

    def only(self, role: str, objects: Sequence[int] | None) -> bytes | None:
        """Return an archive of any volumes of one role, in these objects or in all."""
        if not self._root or (role == PART and objects is None and self.roles <= {PART}):
            return self._data
        model = self._parsed(self._root)
        kept = {
            own.get("id")
            for own in list(model.iter("{*}object"))
            if _keep_volumes(own, self._settings.get(own.get("id")), role)
        }
        items = model.findall("{*}build/{*}item")
        for number, item in enumerate(items):
            if item.get("objectid") not in kept or (objects is not None and number not in objects):
                item.getparent().remove(item)
        if all(item.getparent() is None for item in items):
            return None

        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as rewritten:
            for entry in self._archive.namelist():
                is_root = entry == self._root
                rewritten.writestr(
                    entry, etree.tostring(model) if is_root else self._archive.read(entry)
                )
        return copy.getvalue()

    def _parsed(self, entry: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
        return etree.fromstring(self._archive.read(entry), parser)


def _volumes(settings: Element | None) -> list[Element]:
    return [] if settings is None else list(settings.iter("volume", "part"))


def _value(element: Element | None, key: str) -> str | None:
    found = None if element is None else element.find(f"metadata[@key='{key}']")
    return None if found is None else str(found.get("value"))


def _role(volume: Element) -> str | None:
    if _value(volume, "modifier") == "1":  # as older projects have it
        return None
    return _ROLES.get(volume.get("subtype") or _value(volume, "volume_type") or "ModelPart")


def _keep_volumes(own: Element, settings: Element | None, role: str) -> bool:
    """Cut an object down to its volumes of a role, and tell whether it has any."""
    volumes = _volumes(settings)
    if not any(_role(volume) == role for volume in volumes):
        return not volumes and role == PART
    triangles = own.findall("{*}mesh/{*}triangles/{*}triangle")
    for volume in volumes:
        if _role(volume) == role:
            continue
        if volume.tag == "part":
            components = own.findall("{*}components/{*}component")
            unwanted = [each for each in components if each.get("objectid") == volume.get("id")]
        else:
            unwanted = triangles[int(volume.get("firstid")) : int(volume.get("lastid")) + 1]
        for element in unwanted:
            element.getparent().remove(element)
    return True
