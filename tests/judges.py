"""Other people's code, put to judging our output."""

import io
import xml.etree.ElementTree as ET
from pathlib import Path

import networkx as nx
import numpy as np
import pypdfium2
import resvg_py
import shapely
import trimesh
from manifold3d import Manifold, Mesh64
from PIL import Image

import mazesmith
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts
from mazesmith.shapes.tilings.tiling import RoundTiling

# Every layout, and every one that can wrap, wrapped.
VARIANTS = [(name, False) for name in LAYOUTS] + [(name, True) for name in wrapping_layouts()]
SMALL = {
    "ring": {},
    "cylinder": {"diameter": 24, "height": 16, "floor": True},
    "plate": {"grid": "4x4", "ball": 6},
    "box": {"fit_test": True, "inner_diameter": 20},
    "surface": {"shape": "cube", "diameter": 20},
}


def sized(layout, columns, rows):
    if isinstance(LAYOUTS[layout], RoundTiling):
        return {"layout": layout, "rings": (rows + 1) // 2}
    return {"layout": layout, "grid": (columns, rows)}


def network(maze):
    graph = nx.MultiGraph()
    graph.add_nodes_from(range(maze.cells))
    graph.add_edges_from(maze.passages.tolist())
    return graph


def assert_perfect(maze):
    assert nx.is_tree(network(maze))


def svg_root(item, **options):
    mazesmith.save(item, "judged.svg", **options)
    return ET.fromstring(Path("judged.svg").read_bytes())


class Page:
    """A maze's SVG as resvg draws it, with pixels looked up by layout coordinates."""

    PIXELS_PER_MM = 5

    def __init__(self, maze, cell_size=10, **options):
        root = svg_root(maze, cell_size=cell_size, **options)
        self.size = np.array(root.get("viewBox").split()[2:], float)
        png = resvg_py.svg_to_bytes(
            svg_path="judged.svg", dpi=25.4 * self.PIXELS_PER_MM, skip_system_fonts=True
        )
        colours = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
        self.colours = colours
        self.black = colours.max(axis=2) < 128
        self.red = colours[..., 0] - colours[..., 1] > 80
        self.middle, self.cell_size = maze.layout.bounds.mean(axis=0), cell_size

    def at(self, points):
        mm = (np.atleast_2d(points) - self.middle) * self.cell_size + self.size / 2
        x, y = (mm * self.PIXELS_PER_MM).astype(int).T
        return y, x


def expected_gaps(maze):
    """For each wall, whether it should be open, worked out from the passages and doors alone."""
    layout = maze.layout
    beyond = layout.sides[:, 1].copy()
    beyond[layout.seams] = layout.sides[layout.seams[:, ::-1], 0]
    joined = {frozenset(pair) for pair in maze.passages.tolist()}
    pairs = zip(layout.sides[:, 0].tolist(), beyond.tolist(), strict=True)
    gaps = np.array([frozenset(p) in joined or wall in maze.doors for wall, p in enumerate(pairs)])
    # Where two cells share several walls, only the maze can say which one is open.
    codes = np.sort(np.column_stack((layout.sides[:, 0], beyond))) @ (layout.cells + 1, 1)
    shared = np.bincount(codes + layout.cells + 1)[codes + layout.cells + 1] > 1
    return gaps & ~(shared & maze.standing)


def page_pixels(page, per_mm):
    picture = page.render(scale=per_mm * 25.4 / 72).to_pil()
    return np.asarray(picture.convert("RGB")).astype(int)


def ink_box(page):
    """The top left and bottom right of what a PDF page shows, in mm."""
    y, x = np.nonzero(page_pixels(page, 5).min(axis=2) < 160)
    return np.array([(x.min(), y.min()), (x.max() + 1, y.max() + 1)]) / 5


def page_text(page):
    return page.get_textpage().get_text_bounded()


def pdf_objects(page, kind):
    return list(page.get_objects([getattr(pypdfium2.raw, f"FPDF_PAGEOBJ_{kind}")]))


def reloaded(solid, genus=None, bodies=1):
    mazesmith.save(solid, "solid.stl")
    mesh = trimesh.load_mesh("solid.stl")
    assert (mesh.is_volume, mesh.body_count) == (True, bodies)
    assert genus in (None, bodies - mesh.euler_number / 2)
    return mesh


def as_manifold(mesh):
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64)))


def cross_section(mesh, z):
    lines = trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, z))[..., :2]
    return shapely.build_area(shapely.multilinestrings(np.round(lines, 6)))


def pierced_faces(mesh, depth=5e-4):
    """Count the edges that pass through a face, by a method that is not mazesmith's."""
    # Seen from a slant, few faces lie behind each other.
    points = mesh.vertices @ trimesh.transformations.euler_matrix(0.9, 0.5, 0.3)[:3, :3]
    ends, corners = points[mesh.edges_unique], points[mesh.faces]
    tree = shapely.STRtree(shapely.linestrings(corners[..., :2]))
    edge, face = tree.query(shapely.linestrings(ends[..., :2]))
    normals, is_valid = trimesh.triangles.normals(corners)
    planes = np.zeros((len(corners), 4))
    planes[is_valid] = np.column_stack((normals, (normals * corners[is_valid, 0]).sum(axis=1)))
    heights = np.einsum("nij,nj->ni", ends[edge], planes[face, :3]) - planes[face, 3:]
    crosses = (heights.min(axis=1) < -depth) & (heights.max(axis=1) > depth)
    (tail, head), (above, below) = ends[edge[crosses]].swapaxes(0, 1), heights[crosses].T
    hits = tail + (head - tail) * (above / (above - below))[:, None]
    weights = trimesh.triangles.points_to_barycentric(corners[face[crosses]], hits, "cross")
    # A hit within the rounding of a face's edge only grazes it.
    pierced = corners[face[crosses]]
    sides = np.linalg.norm(np.roll(pierced, 1, axis=1) - np.roll(pierced, 2, axis=1), axis=2)
    insets = weights * 2 * mesh.area_faces[face[crosses], None] / sides
    return int(((weights > 1e-3) & (insets > 1e-4)).all(axis=1).sum())
