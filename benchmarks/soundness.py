"""Build solids of seeded random dimensions, reload each STL with trimesh, and count the unsound.

uv run python benchmarks/soundness.py [COUNT]
"""

import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import trimesh

import mazesmith
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.table import wrapping_layouts


def random_recipe(seed: int) -> tuple[str, dict[str, object]]:
    rng = random.Random(seed)

    def length(low: float, high: float) -> float:
        # Round numbers make faces coincide, which is the hard case for booleans.
        return max(low, round(rng.uniform(low, high), rng.choice((0, 1, 1, 3))))

    recipe: dict[str, object] = {
        "layout": rng.choice(list(wrapping_layouts())),
        "algorithm": rng.choice(list(ALGORITHMS)),
        "seed": seed,
        "base_thickness": length(0.4, 3),
        "wall_width": length(0.4, 2),
        "wall_height": length(0.3, 3),
    }
    if rng.random() < 0.3:
        recipe["grid"] = (2 * rng.randint(1, 16), rng.randint(1, 6))
    if rng.random() < 0.5:
        return "ring", recipe | {"ring_size": f"{length(13, 23)}mm", "band_width": length(4, 16)}
    return "cylinder", recipe | {"diameter": length(15, 90), "height": length(10, 70)}


def outcome(seed: int) -> str:
    form, recipe = random_recipe(seed)
    try:
        solid = getattr(mazesmith, form)(**recipe)
    except mazesmith.OptionError:
        return "refused beforehand"
    except Exception as error:
        print(f"{form} {recipe}: {error!r}")
        return "unsound"
    with tempfile.TemporaryDirectory() as folder:
        (path,) = mazesmith.save(solid, Path(folder, "solid.stl"))
        mesh = trimesh.load_mesh(path)
    if mesh.is_volume and mesh.body_count == 1 and mesh.euler_number == 0:
        return "sound"
    print(f"{form} {recipe}: unsound when reloaded")
    return "unsound"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        tally = Counter(pool.map(outcome, range(int(sys.argv[1]) if sys.argv[1:] else 1000)))
    print(", ".join(f"{count} {name}" for name, count in tally.most_common()))
    sys.exit("unsound" in tally)
