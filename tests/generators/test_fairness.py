import json
import xml.etree.ElementTree as ET

import networkx as nx
import pytest
from judges import sized
from scipy import stats

import mazesmith
from mazesmith.generators.fairness import all_trees, chance_of_at_least, count_trees
from mazesmith.shapes.tilings.table import LAYOUTS


@pytest.mark.parametrize(
    ("line", "possible", "seen", "uniform"),
    [
        ("--algorithm binary-tree --grid 2x2", 4, 2, False),
        ("--algorithm sidewinder --grid 2x2", 4, 3, False),
        ("--algorithm wilson --grid 3x2", 15, 15, True),
        ("--algorithm wilson --grid 1x1", 1, 1, True),
        ("--algorithm backtracker --grid 3x3", 192, 88, False),
        *[
            (f"--algorithm {algorithm} {size}", possible, possible, True)
            for algorithm in ("wilson", "aldous-broder")
            for size, possible in (
                ("--grid 3x3", 192),
                ("--layout hex --grid 3x2", 55),
                ("--layout polar --rings 1", 320),
                ("--grid 2x2 --wrap", 12),
            )
        ],
    ],
)
def test_known_answers(cli, line, possible, seen, uniform):
    result = json.loads(cli(f"fairness {line} --samples 5000 --seed 1 --json").out)
    assert (result["possible"], result["seen"], result["uniform"]) == (possible, seen, uniform)
    if possible > 1:
        judged = stats.chisquare(result["counts"] + [0] * (possible - seen))
        assert (result["chi_squared"], result["p_value"]) == pytest.approx(tuple(judged))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_trees_are_counted_and_listed(layout):
    graph = mazesmith.make(**sized(layout, 3, 1 + (layout != "polygon")), seed=1).layout.graph
    expected = round(nx.number_of_spanning_trees(nx.MultiGraph(graph.edges.tolist())))
    assert count_trees(graph) == expected
    if expected < 2000:
        assert len(set(all_trees(graph))) == expected


@pytest.mark.parametrize("freedom", [1, 2, 3, 191, 100_351])
@pytest.mark.parametrize("ratio", [0.5, 1, 1.01, 3])
def test_the_chi_squared_tail(freedom, ratio):
    expected = stats.chi2.sf(ratio * freedom, freedom)
    assert chance_of_at_least(ratio * freedom, freedom) == pytest.approx(expected, abs=1e-8)


def test_too_few_samples_give_no_verdict(cli):
    assert mazesmith.fairness(grid="4x4", samples=100).uniform is None
    assert "--samples 100352" in cli("fairness --grid 4x4 --samples 100").out


def test_the_picture_has_a_bar_for_each_maze_seen_and_a_tick_for_each_possible(cli):
    cli("fairness --algorithm sidewinder --samples 200 -o tally.svg")
    layers = {it.get("id"): it.get("d") for it in ET.parse("tally.svg").getroot()}
    assert (layers["counts"].count("M"), layers["fair-share"].count("M")) == (3, 4)
    assert layers["unseen"]
