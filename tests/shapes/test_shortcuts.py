"""What is done piecemeal for speed gives what the whole would."""

import numpy as np
import pytest

import mazesmith
from mazesmith.export.geometry import polygons
from mazesmith.shapes.outlines import smooth_border
from mazesmith.shapes.tilings import voronoi


def assert_same(first, second):
    assert np.array_equal(first.passages, second.passages)
    assert np.allclose(first.layout.vertices, second.layout.vertices, rtol=0, atol=1e-9)
    assert np.allclose(first.centres, second.centres, rtol=0, atol=1e-9)


@pytest.mark.parametrize("wrap", [False, True])
def test_voronoi_cells_in_bands(wrap, monkeypatch):
    whole = mazesmith.make(layout="voronoi", grid="14x60", wrap=wrap, seed=1)
    monkeypatch.setattr(voronoi, "_BAND_ROWS", 7)
    monkeypatch.setattr(voronoi, "_BAND_CELLS", 1)
    assert_same(mazesmith.make(**whole.recipe), whole)


@pytest.mark.parametrize("layout", ["square", "triangle", "cairo"])
def test_a_smooth_border_within_its_band(layout, monkeypatch):
    banded = mazesmith.make(layout=layout, outline="heart", border="smooth", grid="60x44", seed=1)
    monkeypatch.setattr(smooth_border, "_BAND_DEPTH", 99)
    assert_same(mazesmith.make(**banded.recipe), banded)


@pytest.mark.parametrize(("layout", "sharp"), [("square", True), ("hex", False), ("polar", False)])
def test_walls_widened_at_once(layout, sharp, monkeypatch):
    walls = mazesmith.make(layout=layout, seed=1).wall_strokes().placed((8, 8))
    united = polygons.widened(walls, 2, sharp)
    monkeypatch.setattr(polygons, "_MANY_STROKES", 0)
    assert polygons.widened(walls, 2, sharp).symmetric_difference(united).area < 1e-3 * united.area
