"""3MF, OBJ, GLB and PNG of solids, bodies for several colours, and `mazesmith check`."""

import contextlib
import io
import json
import os
import re
import subprocess
import zipfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from judges import SMALL, as_manifold
from PIL import Image

import mazesmith


def small(form):
    return getattr(mazesmith, form)(seed=1, **SMALL[form])


@pytest.fixture
def read_3mf():
    if os.environ.get("CI") != "true" or os.uname().machine != "x86_64":
        pytest.importorskip("lib3mf")
    import lib3mf

    def read(file):
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(file)
        assert (reader.GetWarningCount(), model.GetUnit()) == (0, lib3mf.ModelUnit.MilliMeter)
        found, meshes = {}, model.GetMeshObjects()
        while meshes.MoveNext():
            mesh = meshes.GetCurrentMeshObject()
            assert mesh.IsManifoldAndOriented()
            group, index, has_colour = mesh.GetObjectLevelProperty()
            colour = model.GetColorGroupByID(group).GetColor(index) if has_colour else None
            found[mesh.GetName()] = colour and (colour.Red, colour.Green, colour.Blue)
        return found, model.GetBuildItems().Count()

    return read


@pytest.mark.parametrize("form", SMALL)
def test_colours_are_closed_bodies_that_fit_exactly(form, read_3mf):
    solid = small(form)
    files = mazesmith.save(solid, "a.stl", "a.3mf", multi_material="black,gold", solution=True)
    bodies = [trimesh.load_mesh(file) for file in files if file.suffix == ".stl"]
    assert all(body.is_volume for body in bodies)
    assert sum(body.volume for body in bodies) == pytest.approx(solid.mesh.volume, rel=2e-4)
    for one, other in combinations(map(as_manifold, bodies), 2):
        assert (one ^ other).volume() < 2e-4 * solid.mesh.volume
    colours = {"base": (0, 0, 0), "walls": (255, 215, 0), "solution": (214, 40, 57)}
    colours |= {"sleeve": colours["walls"]} if form == "box" else {}
    assert read_3mf("a.3mf") == (colours, len(solid.parts))
    stored = trimesh.load_scene("a.3mf", process=False).dump()
    assert sum(body.volume for body in stored) == pytest.approx(solid.mesh.volume, rel=2e-4)


@pytest.mark.parametrize("form", SMALL)
def test_prusa_slicer_opens_and_slices_each_form(form, prusa_slicer):
    mazesmith.save(solid := small(form), "a.3mf", "a.stl")
    mazesmith.save(solid, "b.3mf", multi_material="black,gold")
    for file, objects in (("a.3mf", len(solid.parts)), ("b.3mf", len(solid.parts) + 1)):
        report = subprocess.check_output([prusa_slicer, "--info", file], text=True)
        assert re.findall(r"^manifold = (\w+)", report, re.M) == ["yes"] * objects
    command = "--export-gcode --center 100,100 -o a.gcode a.stl"
    subprocess.run([prusa_slicer, *command.split()], check=True, capture_output=True)
    layers = re.findall(r"^;Z:([\d.]+)", Path("a.gcode").read_text(), re.M)
    assert max(map(float, layers)) == pytest.approx(solid.mesh.size[2], abs=0.3)


def test_every_format_holds_the_same_named_parts(read_3mf):
    solid = small("box")
    mazesmith.save(solid, "a.obj", "a.glb", "a.3mf", "a.ply")
    assert read_3mf("a.3mf") == ({"container": None, "sleeve": None}, 2)
    assert re.findall(r"(?m)^o (.*)", Path("a.obj").read_text()) == ["container", "sleeve"]
    obj, glb = trimesh.load_mesh("a.obj"), trimesh.load_scene("a.glb")
    assert (obj.is_volume, obj.volume) == (True, pytest.approx(solid.mesh.volume))
    assert trimesh.load_mesh("a.ply").volume == pytest.approx(solid.mesh.volume)
    assert list(glb.geometry) == ["container", "sleeve"]
    assert 1000 * glb.extents == pytest.approx(solid.mesh.size[[0, 2, 1]], abs=0.001)


def test_a_png_is_shaded_and_smooth_unless_flat_is_asked_for(cli):
    cli("ring --seed 1 --multi-material blue,red -o solid.png")
    cli("ring --seed 1 --view flat -o flat.png")
    pixels = np.asarray(Image.open("solid.png")).astype(int)
    red, blue = (pixels[..., a] > pixels[..., b] + 60 for a, b in ((0, 2), (2, 0)))
    assert min(red.mean(), blue.mean()) > 0.08
    assert len(np.unique(pixels[red], axis=0)) > 500
    rim = pixels[np.argmax(pixels[..., 1].min(axis=1) < 100), :, 1]
    assert ((rim > 110) & (rim < 220)).any()
    flat = Image.open("flat.png")
    assert flat.width > 4 * flat.height


def cube(**changes):
    return trimesh.creation.box((2, 3, 4), **changes)


def moved(*shift):
    return cube().apply_translation(shift)


def hollow(*centre):
    return trimesh.Trimesh(cube().vertices / 2 + centre, cube().faces[:, ::-1])


def test_check_takes_a_cavity_as_sound():
    (cube() + hollow(0, 0, 0)).export("a.stl")
    report = mazesmith.check("a.stl")
    assert (report.sound, report.volume) == (True, 21)


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "ply", "3mf"])
def test_check_reports_on_other_peoples_files(cli, kind):
    ring = trimesh.creation.annulus(1, 2, 1).apply_translation((9, 0, 5))
    data = (cube() + ring).export(file_type=kind)
    data = b"solid" + data[5:] + b"padding" if kind == "stl" else data
    Path("a.stl").write_bytes(data.encode() if isinstance(data, str) else data)
    status, out, _ = cli("check a.stl --json")
    report = json.loads(out)
    assert (status, report["watertight"], report["bodies"], report["genus"]) == (0, True, 2, 1)
    assert report["size"] == [12, 4, 7.5]
    assert report["overhang_area"] == pytest.approx(ring.volume, abs=0.01)


@pytest.mark.parametrize(
    ("mesh", "words"),
    [
        (trimesh.Trimesh(cube().vertices, cube().faces[1:]), "not closed"),
        (trimesh.Trimesh(cube().vertices, cube().faces[:, ::-1]), "inside out"),
        (cube() + cube().apply_translation((2, 3, 0)), "more than two faces"),
        (cube() + moved(2, 3, 4) + moved(4, 6, 8), "pinched"),
        (cube() + moved(10, 10, 10) + hollow(5, 5, 5), "inside out"),
    ],
)
def test_check_exits_1_on_an_unsound_mesh(cli, mesh, words):
    mesh.export("a.stl")
    status, out, _ = cli("check a.stl")
    assert (status, words in out) == (1, True)


def edited_3mf(old, new):
    with zipfile.ZipFile("a.3mf") as archive, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, archive.read(name).replace(old, new))
    Path("b.3mf").write_bytes(file.getvalue())
    return mazesmith.check("b.3mf")


def test_check_refuses_a_3mf_whose_components_double_at_every_level():
    pair = '<object id="{0}"><components>' + '<component objectid="{1}"/>' * 2
    nested = "".join(pair.format(it + 1, it) + "</components></object>" for it in range(2, 42))
    mazesmith.save(small("ring"), "a.3mf")
    with pytest.raises(mazesmith.InputError, match="more than 10,000 components"):
        edited_3mf(b"</resources>", f"{nested}</resources>".encode())


def test_check_follows_a_3mfs_units_and_transforms():
    mazesmith.save(small("ring"), "a.3mf")
    assert edited_3mf(b"millimeter", b"inch").size[2] == pytest.approx(9 * 25.4)
    mirrored = edited_3mf(b"<item ", b'<item transform="-1 0 0 0 1 0 0 0 2 5 5 5" ')
    assert (mirrored.sound, mirrored.size[2]) == (True, 18)
    with pytest.raises(mazesmith.InputError, match="damaged"):
        edited_3mf(b'v1="1"', b'v1="99999"')


@given(
    st.sampled_from(["stl", "stl_ascii"]),
    st.integers(0, 2000),
    st.binary(max_size=8),
    st.booleans(),
)
def test_a_damaged_stl_gives_a_report_or_a_clear_error(kind, at, noise, is_cut):
    data = cube().export(file_type=kind)
    data = data if kind == "stl" else data.encode()
    Path("a.stl").write_bytes(data[:at] + noise + (b"" if is_cut else data[at + len(noise) :]))
    with contextlib.suppress(mazesmith.InputError):
        assert mazesmith.check("a.stl").triangles > 0
