"""Models and pictures as slicers, modellers and editors save them."""

import base64
import io
import struct
import zipfile
from pathlib import Path

import pytest
import trimesh
from PIL import Image

import mazesmith

CUBE = trimesh.creation.box((20, 20, 20))
PEG = trimesh.creation.box((10, 10, 20)).apply_translation((0, 0, 10))


def mesh_xml(mesh):
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in mesh.vertices)
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    return f"<mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh>"


def write_project(objects, settings_name, settings):
    with zipfile.ZipFile("a.3mf", "w") as archive:
        archive.writestr(
            "3D/3dmodel.model",
            '<model unit="millimeter" '
            'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
            f'<resources>{objects}</resources><build><item objectid="9"/></build></model>',
        )
        archive.writestr(
            f"Metadata/{settings_name}.config",
            f'<config><object id="9">{settings}</object></config>',
        )


@pytest.mark.parametrize(
    ("role", "volume"),
    [("ParameterModifier", 8000), ("SupportBlocker", 8000), ("NegativeVolume", 7000)],
)
def test_the_volumes_of_a_prusaslicer_project(role, volume):
    run = '<volume firstid="{}" lastid="{}"><metadata key="volume_type" value="{}"/></volume>'
    write_project(
        f'<object id="9">{mesh_xml(CUBE + PEG)}</object>',
        "Slic3r_PE_model",
        run.format(0, 11, "ModelPart") + run.format(12, 23, role),
    )
    report = mazesmith.check("a.3mf")
    assert (report.sound, report.size, report.volume) == (True, (20, 20, 20), volume)


@pytest.mark.parametrize(("role", "volume"), [("modifier_part", 8000), ("negative_part", 7000)])
def test_the_parts_of_a_bambu_studio_project(role, volume):
    write_project(
        f'<object id="1">{mesh_xml(CUBE)}</object><object id="2">{mesh_xml(PEG)}</object>'
        '<object id="9"><components><component objectid="1"/><component objectid="2"/>'
        "</components></object>",
        "model_settings",
        f'<part id="1" subtype="normal_part"/><part id="2" subtype="{role}"/>',
    )
    report = mazesmith.check("a.3mf")
    assert (report.sound, report.size, report.volume) == (True, (20, 20, 20), volume)


@pytest.mark.parametrize("first", range(6))
def test_a_concave_face_stays_within_its_outline(first):
    corners = [(0, 0), (6, 0), (6, 2), (2, 2), (2, 6), (0, 6)]
    corners = corners[first:] + corners[:first]
    lines = [f"v {x} {y} {z}" for z in (0, 3) for x, y in corners]
    lines += ["f 6 5 4 3 2 1", "f 7 8 9 10 11 12"]
    lines += [f"f {at} {at % 6 + 1} {at % 6 + 7} {at + 6}" for at in range(1, 7)]
    Path("a.obj").write_text("\n".join(lines))
    report = mazesmith.check("a.obj")
    assert (report.sound, report.volume, report.overhang_area) == (True, 60, 0)


def test_avif_and_a_picture_that_photoshop_embedded():
    picture = Image.new("L", (80, 80), 255)
    picture.paste(0, (10, 10, 40, 70))
    picture.paste(0, (10, 40, 70, 70))
    picture.save(png := io.BytesIO(), "PNG")
    picture.save("a.avif", quality=95)
    link = "data:img/png;base64," + base64.b64encode(png.getvalue()).decode()
    Path("a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">'
        f'<image width="80" height="80" href="{link}"/></svg>'
    )
    cells = [mazesmith.make(mask=file, grid="12x12").cells for file in ("a.avif", "a.svg")]
    assert cells == [108, 108]


@pytest.mark.parametrize("order", ["little", "big", "ascii"])
def test_a_ply_with_faces_of_every_size(order):
    corners = [(6, 0), (6, 2), (2, 2), (2, 6), (0, 6), (0, 0)]
    vertices = [(x, y, z) for z in (0, 3) for x, y in corners]
    faces = [[5, 4, 3, 2, 1, 0], [6, 7, 8, 9, 10, 11], [0, 1, 7], [0, 7, 6]]
    faces += [[at, (at + 1) % 6, (at + 1) % 6 + 6, at + 6] for at in range(1, 6)]
    rows = [("3f", vertex) for vertex in vertices]
    rows += [(f"B{len(face)}Ih", (len(face), *face, 7)) for face in faces] + [("2i", (0, 1))]
    body = "".join(" ".join(map(str, row)) + "\n" for _, row in rows).encode()
    if order != "ascii":
        body = b"".join(struct.pack("<>"[order == "big"] + form, *row) for form, row in rows)
    header = (
        f"ply\nformat {order if order == 'ascii' else f'binary_{order}_endian'} 1.0\n"
        "element vertex 12\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 9\nproperty list uchar uint vertex_indices\nproperty short material\n"
        "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header\n"
    ).encode()
    Path("a.ply").write_bytes(header + body)
    report = mazesmith.check("a.ply")
    assert (report.sound, report.volume, report.overhang_area) == (True, 60, 0)
    Path("a.ply").write_bytes(header + body[:-20])
    with pytest.raises(mazesmith.InputError, match="damaged or cut short"):
        mazesmith.check("a.ply")


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n", b" \n", b"\t\r\n"])
@pytest.mark.parametrize("encoding", ["ascii", "binary"])
def test_a_ply_with_any_line_ends(encoding, line_end):
    header, last, body = CUBE.export(file_type="ply", encoding=encoding).partition(b"end_header\n")
    # Binary data may begin with the byte of a line feed, here the lowest of a coordinate.
    body = body.replace(b"\n", line_end) if encoding == "ascii" else b"\n" + body[1:]
    Path("a.ply").write_bytes((header + last).replace(b"\n", line_end) + body)
    report = mazesmith.check("a.ply")
    assert (report.sound, report.volume) == (True, pytest.approx(8000))


@pytest.mark.parametrize("words", [b"end_header", b"vertex_indices", b"face 12"])
def test_a_ply_whose_header_lacks_something_is_damaged(words):
    Path("a.ply").write_bytes(CUBE.export(file_type="ply", encoding="ascii").replace(words, b""))
    with pytest.raises(mazesmith.InputError, match="damaged or cut short"):
        mazesmith.check("a.ply")


def test_one_of_several_objects_is_picked(cli):
    far = PEG.copy().apply_translation((50, 0, 0))
    with zipfile.ZipFile("a.3mf", "w") as archive:
        archive.writestr(
            "3D/3dmodel.model",
            '<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>'
            f'<object id="4" name="Cube.stl">{mesh_xml(CUBE)}</object>'
            f'<object id="7" name="Peg">{mesh_xml(far)}</object></resources>'
            '<build><item objectid="4"/><item objectid="7"/></build></model>',
        )
    volumes = [mazesmith.check("a.3mf", object=it).volume for it in (None, 1, "2", "cube", "Peg")]
    assert volumes == [10000, 8000, 2000, 8000, 2000]
    for line in ("surface --model a.3mf -o b.stl", "check a.3mf --object 3"):
        status, _, err = cli(line)
        assert status == 2
        assert "1 (Cube.stl), 2 (Peg)" in err
    assert cli("surface --model a.3mf --object cube --size 40 -o b.stl").status == 0


def test_a_page_of_a_pdf(cli):
    mazes = [mazesmith.make(grid=grid, seed=1) for grid in ("5x5", "8x6")]
    for maze in mazes:
        mazesmith.save(maze, f"{maze.cells}.png")
    pages = [Image.open(f"{maze.cells}.png") for maze in mazes]
    pages[0].save("a.pdf", save_all=True, append_images=pages[1:], quality=95)
    assert "first of the 2 pages" in cli("solve a.pdf").err
    assert mazesmith.solve("a.pdf", page=2).moves == mazesmith.solve(mazes[1]).moves
    assert "it has 2 pages" in cli("solve a.pdf --page 3").err
    assert "--page is for a PDF" in cli("solve 25.png --page 1").err
    Path("a.pdf").write_bytes(Path("a.pdf").read_bytes()[:300])
    assert "damaged or cut short" in cli("solve a.pdf").err
