"""How well designed routes keep their promises, over many seeds. Prints docs/routes.md's tables.

uv run python benchmarks/routes.py [SEEDS]
"""

import sys
from pathlib import Path
from statistics import median

import numpy as np

import mazesmith
from mazesmith.generators.routes.difficulty import DIFFICULTIES
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.masks.hidden import hidden_cells
from mazesmith.shapes.masks.lettering import text_ink
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.solvers.figures import measure

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import walkers

SEEDS = range(int(sys.argv[1]) if sys.argv[1:] else 110)
FAR_SIGHT = 22


def span(values: list[float], form: str = "g") -> str:
    return f"{min(values):{form}} to {max(values):{form}}"


def difficulties() -> None:
    print("| | Traps | Wrong moves | Least reach | Other habits | Sees further | Turns | Kept |")
    for difficulty in (None, *DIFFICULTIES):
        rows = []
        for seed in SEEDS:
            algorithm = list(ALGORITHMS)[seed % len(ALGORITHMS)]
            options = {"grid": (30, 30), "algorithm": algorithm, "seed": seed}
            maze = mazesmith.make(difficulty=difficulty, **options)
            stats = measure(maze)
            rows.append(
                (
                    stats.traps,
                    stats.wrong_moves,
                    stats.reach,
                    walkers.luckiest(maze, walkers.UNSCORED),
                    walkers.luckiest(maze, sight=FAR_SIGHT),
                    abs(np.subtract(*walkers.turning(maze))),
                    np.isin(maze.opened, mazesmith.make(**options).opened).mean(),
                )
            )
        traps, moves, reach, other, further, turns, kept = zip(*rows, strict=True)
        print(
            f"| {difficulty or 'none'} | {span(traps)} | {span(moves)} | {min(reach):.2f} "
            f"| {median(other):.0f} | {median(further):.0f} | {max(turns):.2f} | {min(kept):.0%} |"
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


def boxes() -> None:
    for difficulty in (None, *DIFFICULTIES):
        mazes = [mazesmith.box(difficulty=difficulty, seed=seed).maze for seed in SEEDS[::5]]
        moves = [measure(maze).wrong_moves for maze in mazes]
        print(f"a box of {mazes[0].cells} cells, {difficulty}: {span(moves)} wrong moves")


if __name__ == "__main__":
    for part in (difficulties, shapes, pictures, boxes):
        part()
