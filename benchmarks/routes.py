"""How well designed routes keep their promises, over many seeds. Prints docs/routes.md's tables.

uv run python benchmarks/routes.py [SEEDS]
"""

import sys
from statistics import median

import numpy as np

import mazesmith
from mazesmith.generators.routes.difficulty import LEVELS
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.masks.hidden import hidden_cells
from mazesmith.shapes.masks.lettering import text_ink
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.solvers.figures import effort, measure

SEEDS = range(int(sys.argv[1]) if sys.argv[1:] else 110)


def span(values: list[float], form: str = "g") -> str:
    return f"{min(values):{form}} to {max(values):{form}}"


def levels() -> None:
    print("| Level | Real decisions | Least reach | Effort | Backwards | By the right hand |")
    for level in (None, *LEVELS):
        route = {"route": "tour", "difficulty": level} if level else {}
        rows = []
        for seed in SEEDS:
            algorithm = list(ALGORITHMS)[seed % len(ALGORITHMS)]
            maze = mazesmith.make(grid=(30, 30), algorithm=algorithm, seed=seed, **route)
            stats, back = measure(maze), maze.changed(start=maze.goals[0], goals=(maze.start,))
            seen = len(mazesmith.solve(maze, solver="wall-follower").visited) / maze.cells
            rows.append((stats.real_decisions, stats.reach, stats.effort, effort(back), seen))
        decisions, reach, forth, back, seen = zip(*rows, strict=True)
        ratios = np.divide(back, forth)
        print(
            f"| {level or 'no route'} | {span(decisions)} | {min(reach):.2f} | {median(forth):.0f} "
            f"| {median(ratios):.2f}, at least {min(ratios):.2f} | {span(seen, '.0%')} |"
        )


def shapes() -> None:
    for option, names in (("layout", LAYOUTS), ("outline", OUTLINES)):
        recipes = [{option: name, "seed": seed} for name in names for seed in SEEDS[::11]]
        tours = [measure(mazesmith.make(route="tour", **it)) for it in recipes]
        paths = [measure(mazesmith.make(route="labyrinth", **it)) for it in recipes]
        used, taken = ([(it.solution_moves + 1) / it.cells for it in own] for own in (tours, paths))
        reach = [it.reach for it in tours]
        print(f"every {option}: tours reach {span(reach, '.2f')} and use {span(used, '.0%')};")
        print(f"  labyrinths take in {span(taken, '.0%')}")


def pictures() -> None:
    for layout in (name for name, it in LAYOUTS.items() if "grid" in it.takes):
        covered, on_ink = [], []
        for seed in SEEDS[::11]:
            maze = mazesmith.make(layout=layout, grid=(100, 60), reveal_text="YES", seed=seed)
            ink = hidden_cells(maze.layout, text_ink("YES", None, False))
            inked = ink[mazesmith.solve(maze).path]
            covered.append(inked.sum() / ink.sum())
            on_ink.append(inked.mean())
        print(f"YES on {layout}: covers {span(covered, '.1%')}, on ink {span(on_ink, '.1%')}")


def solids() -> None:
    plate = {"layout": "polar", "width": 90, "ball": 6, "route": "tour"}
    for form, options in (("box", {}), ("plate", plate)):
        for level in ("hard", "extreme"):
            made = (
                getattr(mazesmith, form)(difficulty=level, seed=it, **options) for it in SEEDS[::5]
            )
            counts = [measure(it.maze).real_decisions for it in made]
            print(f"{form}, {level}: {span(counts)} real decisions, median {median(counts):g}")


if __name__ == "__main__":
    for part in (levels, shapes, pictures, solids):
        part()
