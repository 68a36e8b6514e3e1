"""3MF, OBJ, GLB and PNG of solids, bodies for several colours, and `mazesmith check`."""

import contextlib
import io
import json
import os
import re
import subprocess
import xml.etree.ElementTree as ET
import zipfile
from collections import Counter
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
            triangles = mesh.GetAllTriangleProperties()
            painted = {(triangle.ResourceID, triangle.PropertyIDs[0]) for triangle in triangles}
            colours = [
                model.GetColorGroupByID(group).GetColor(index) for group, index in painted if group
            ]
            found[mesh.GetName()] = {(colour.Red, colour.Green, colour.Blue) for colour in colours}
        return found, model.GetBuildItems().Count()

    return read


@pytest.mark.parametrize("form", SMALL)
@pytest.mark.sweep(keep=2)
def test_colours_are_closed_bodies_that_fit_exactly(form, read_3mf):
    solid = small(form)
    files = mazesmith.save(solid, "a.stl", "a.3mf", multi_material="black,gold", solution=True)
    whole, *bodies = (trimesh.load_mesh(file) for file in files if file.suffix == ".stl")
    assert (files[0].name, whole.volume) == ("a.stl", pytest.approx(solid.mesh.volume))
    assert all(body.is_volume for body in bodies)
    assert sum(body.volume for body in bodies) == pytest.approx(solid.mesh.volume, rel=2e-4)
    for one, other in combinations(map(as_manifold, bodies), 2):
        assert (one ^ other).volume() < 2e-4 * solid.mesh.volume
    colours = {solid.parts[0].name: {(0, 0, 0), (255, 215, 0), (214, 40, 57)}}
    if form == "box":
        colours["sleeve"] = {(255, 215, 0)}
    assert read_3mf("a.3mf") == (colours, len(solid.parts))
    assert mazesmith.check("a.3mf").faults == ()
    stored = trimesh.load_scene("a.3mf", process=False).dump()
    assert sum(body.volume for body in stored) == pytest.approx(solid.mesh.volume, rel=2e-4)


def sliced(prusa_slicer, file, extruders=1):
    """Slice a file, and return the G-code's height and each extruder's filament."""
    nozzles = ",".join(["0.4"] * extruders)
    command = f"-g --center 100,100 --nozzle-diameter {nozzles} --use-relative-e-distances"
    command += " --layer-gcode G92E0 --skirts 0 --fill-density 0 --perimeters 1"
    command += f" -o a.gcode {file}"
    subprocess.run([prusa_slicer, *command.split()], check=True, capture_output=True)
    gcode = Path("a.gcode").read_text()
    tool = 0
    laid = Counter()
    for change, length in re.findall(r"^T(\d)|^G1 X.* E([\d.]+)", gcode, re.M):
        tool = int(change or tool)
        laid[tool] += float(length or 0)
    return max(map(float, re.findall(r"^;Z:([\d.]+)", gcode, re.M))), laid


@pytest.mark.parametrize("form", SMALL)
@pytest.mark.sweep(keep=1)
def test_prusa_slicer_slices_each_form_in_one_colour_and_in_two(form, prusa_slicer):
    solid = small(form)
    mazesmith.save(solid, "a.3mf", "a.stl")
    mazesmith.save(solid, "b.3mf", multi_material="black,gold")
    for file in ("a.3mf", "b.3mf"):
        report = subprocess.check_output([prusa_slicer, "--info", file], text=True)
        assert re.findall(r"^manifold = (\w+)", report, re.M) == ["yes"] * len(solid.parts)
    for file, extruders in (("a.stl", 1), ("b.3mf", 2)):
        height, laid = sliced(prusa_slicer, file, extruders)
        assert height == pytest.approx(solid.mesh.size[2], abs=0.3)
        assert len(laid) == extruders
        assert min(laid.values()) > 0.05 * laid.total()


def test_low_walls_stay_on_their_base_and_an_inlay_has_a_third_extruder(prusa_slicer):
    plate = mazesmith.plate(layout="polar", rings=3, wall_height=1, seed=1)
    mazesmith.save(plate, "a.3mf", multi_material="black,gold,red")
    height, laid = sliced(prusa_slicer, "a.3mf", 3)
    assert height == pytest.approx(2.6, abs=0.16)
    assert laid[0] > laid[1] > laid[2] > 0
    model = ET.fromstring(zipfile.ZipFile("a.3mf").read("3D/3dmodel.model"))
    assert "PrusaSlicer" in model.find("{*}metadata[@name='Application']").text


def test_every_format_holds_the_same_named_parts(read_3mf):
    solid = small("box")
    mazesmith.save(solid, "a.obj", "a.glb", "a.3mf", "a.ply")
    assert read_3mf("a.3mf") == ({"container": set(), "sleeve": set()}, 2)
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
    red = pixels[..., 0] > pixels[..., 2] + 60
    blue = pixels[..., 2] > pixels[..., 0] + 60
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
    if kind == "stl":  # a binary file that begins as a text one does
        data = b"solid" + data[5:] + b"padding"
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
    """Check a copy of a.3mf in which some bytes are replaced."""
    file = io.BytesIO()
    with zipfile.ZipFile("a.3mf") as archive, zipfile.ZipFile(file, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, archive.read(name).replace(old, new))
    Path("b.3mf").write_bytes(file.getvalue())
    return mazesmith.check("b.3mf")


def test_check_refuses_a_3mf_whose_components_double_at_every_level():
    pair = '<object id="{0}"><components>' + '<component objectid="{1}"/>' * 2
    pair += "</components></object>"
    nested = "".join(pair.format(inner + 1, inner) for inner in range(2, 42))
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
    if kind == "stl_ascii":
        data = data.encode()
    rest = b"" if is_cut else data[at + len(noise) :]
    Path("a.stl").write_bytes(data[:at] + noise + rest)
    with contextlib.suppress(mazesmith.InputError):
        assert mazesmith.check("a.stl").triangles > 0


def test_check_reports_bodies_that_overlap_but_not_those_that_touch():
    trimesh.util.concatenate([cube(), moved(*cube().extents / 2)]).export("a.stl")
    assert "cuts itself" in mazesmith.check("a.stl").faults[0]
    trimesh.util.concatenate([cube(), moved(*cube().extents * (0.3, 0.2, 1))]).export("a.stl")
    assert mazesmith.check("a.stl").sound


def test_check_reports_bodies_that_share_space_with_no_faces_crossing():
    def faults(*boxes):
        bodies = [
            trimesh.creation.box([side] * 3).apply_translation((x, 0, 0)) for side, x in boxes
        ]
        for body in bodies[1:-1]:
            body.invert()
        trimesh.util.concatenate(bodies).export("a.stl")
        return mazesmith.check("a.stl").faults

    assert faults((10, 0), (10, 5)) == ("its bodies overlap by 500.0 mm³",)
    assert faults((10, 0), (4, 0)) == ("its bodies overlap by 64.0 mm³",)
    assert faults((10, 0), (8, 0), (4, 0)) == ()  # loose in a cavity


def test_check_reads_files_that_trimesh_alone_gets_wrong():
    faces = "f -4 -2 -3\nf -4 -3 -1\nf\t-3\t-2\t-1\nf -2 -4 -1\n"
    pyramids = (f"v {x} 0 0\nv {x + 1} 0 0\nv {x} 1 0\nv\t{x}\t0\t1\n{faces}" for x in (0, 5))
    Path("a.obj").write_text("".join(pyramids))
    assert (mazesmith.check("a.obj").sound, mazesmith.check("a.obj").bodies) == (True, 2)
    Path("a.stl").write_bytes(b"plywood" + cube().export(file_type="stl")[7:] + bytes(2))
    assert mazesmith.check("a.stl").sound
    mazesmith.save(small("ring"), "a.3mf")
    with zipfile.ZipFile("b.3mf", "w") as archive:
        model = zipfile.ZipFile("a.3mf").read("3D/3dmodel.model")
        archive.writestr("3D/part.model", model.replace(b'<item objectid="2"/>', b""))
        archive.writestr(
            "3D/3dmodel.model",
            '<model xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06">'
            '<resources></resources><build><item objectid="2" p:path="/3D/part.model"/>'
            "</build></model>",
        )
    assert mazesmith.check("b.3mf") == mazesmith.check("a.3mf")


FINISHED = {
    "nested box": ("box", {"parts": 3, "inner_diameter": 14, "inner_height": 32, "outside": 6}),
    "hidden maze": ("box", {"inside": True, "inner_diameter": 20, "inner_height": 29}),
    "spinner": ("ring", {"spinner": True}),
    "court ring": ("ring", {"profile": "court", "no_doors": True}),
    "pendant": ("plate", {"layout": "polar", "width": 30, "hole": 3, "inscription": "Jo"}),
    "openwork plate": ("plate", {"grid": "6x6", "relief": "openwork"}),
    "lidded plate": ("plate", {"grid": "4x4", "ball": 4, "printed_lid": True}),
    "bangle": ("cylinder", {"inner_diameter": 40, "height": 12, "profile": "court"}),
    "vase": ("cylinder", {"silhouette": (24, 34, 22), "height": 30, "floor_hole": 5}),
    "signet": ("ring", {"layout": "polar"}),
    "raised heart signet": ("ring", {"outline": "heart", "relief": "raised"}),
    "slim band": ("ring", {"band_width": 6, "profile": "court", "inscription": "Ada & Tom"}),
    "engraved band": ("ring", {"band_width": 4}),
    "openwork ring": ("ring", {"relief": "openwork"}),
    "named pot": ("cylinder", {"text": "Jo", "height": 45, "floor": True, "inscription": "Ada"}),
    "medallions": ("cylinder", {"layout": "polar", "repeat": 3, "diameter": 40, "height": 40}),
    "lampshade": ("cylinder", {"relief": "translucent", "diameter": 50, "height": 40}),
    "lantern": ("cylinder", {"relief": "openwork", "outline": "heart", "height": 60}),
    "ball cylinder": ("cylinder", {"ball": 4, "diameter": 40, "height": 55}),
    "ball cube": ("plate", {"levels": 2, "ball": 5}),
    "roller": ("cylinder", {"inner_diameter": 8, "diameter": 30, "height": 40, "mirror": True}),
}


@pytest.mark.parametrize("name", FINISHED)
@pytest.mark.sweep(keep=0)
def test_prusa_slicer_slices_each_finished_object(name, prusa_slicer):
    form, options = FINISHED[name]
    solid = getattr(mazesmith, form)(seed=1, **options)
    mazesmith.save(solid, "a.3mf", multi_material="black,gold")
    height, laid = sliced(prusa_slicer, "a.3mf", 2)
    assert height == pytest.approx(solid.mesh.size[2], abs=0.3)
    assert len(laid) == 2
