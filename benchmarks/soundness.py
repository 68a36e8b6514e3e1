"""Build solids of seeded random forms, layouts and dimensions, and count the unsound.

    uv run python benchmarks/soundness.py [COUNT [FIRST_SEED]]

Each is reloaded with trimesh, and searched for edges that pass through faces.
A refusal because our own mesh failed its check counts as unsound.
"""

import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import trimesh

import mazesmith
from mazesmith.export.solid.forms.surface.shapes import MODELS
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import models
from judges import pierced_faces

FORMS = ("ring", "cylinder", "plate", "box", "surface")
OWN_MODELS = ("bracket", "figure", "vase", "scan")


def _flat_maze(rng: random.Random, words: tuple[str, ...]) -> dict:
    """Choose a round layout, or any layout with an outline or words."""
    shapes = ({"outline": rng.choice(list(OUTLINES))}, {"text": rng.choice(words)})
    if rng.random() < 0.35:
        return {"layout": rng.choice(("polar", "polygon", "penrose"))}
    return {"layout": rng.choice(("square", *LAYOUTS))} | rng.choices(shapes, (3, 1))[0]


def random_recipe(seed: int) -> tuple[str, dict, dict]:
    """Choose a form, its options, and those to save it with."""
    rng, form = random.Random(seed), FORMS[seed % len(FORMS)]

    def length(low: float, high: float) -> float:
        # Round numbers make faces coincide, which is the hard case for booleans.
        return max(low, round(rng.uniform(low, high), rng.choice((0, 1, 1, 3))))

    def sometimes(share: float, **options: object) -> dict:
        return {name: value for name, value in options.items() if rng.random() < share}

    recipe = {"layout": rng.choice(list(wrapping_layouts())), "seed": seed}
    recipe |= {"algorithm": rng.choice(list(ALGORITHMS))}
    recipe |= sometimes(0.25, process=rng.choice(("fdm", "resin", "cast")), braid=rng.random())
    recipe |= sometimes(0.5, wall_width=length(0.9, 2))
    if form != "box":
        recipe |= sometimes(0.5, wall_height=length(0.5, 2.5))
    if form != "surface":
        recipe |= sometimes(0.5, base_thickness=length(1, 3))
    if form in ("ring", "cylinder"):
        recipe |= {"relief": rng.choice(("raised", "engraved", "openwork"))}
        recipe |= sometimes(0.08, grid=(4 * rng.randint(1, 5), rng.randint(1, 3)), goal="centre")
    if form == "ring" and rng.random() < 0.4:
        recipe = {name: recipe[name] for name in recipe.keys() & {"seed", "process", "braid"}}
        recipe |= _flat_maze(rng, ("A", "K", "AT", "JRH"))
        recipe |= {"signet": True, "ring_size": f"{length(14, 23)}mm"}
        recipe |= sometimes(0.4, face_size=length(14, 24), band_width=length(3, 8))
        recipe |= sometimes(0.3, profile=rng.choice(("flat", "comfort", "domed")), relief="raised")
        recipe |= sometimes(0.25, inscription="Kim & Jo", mirror=True, no_doors=True)
        recipe |= sometimes(0.2, shrinkage=length(1, 3), polish=length(0.1, 0.25))
    elif form == "ring":
        recipe |= {"ring_size": f"{length(13, 23)}mm", "band_width": length(6, 16)}
        if recipe["relief"] == "engraved" and rng.random() < 0.5:
            recipe |= {"band_width": length(3.5, 7), "wall_width": None, "layout": "square"}
        recipe |= {"profile": rng.choice(("flat", "comfort", "domed", "court"))}
        recipe |= sometimes(0.2, no_doors=True, shrinkage=length(1, 3), polish=length(0.1, 0.25))
        if rng.random() < 0.15:
            recipe |= {"spinner": True, "verify": True, "relief": "raised", "profile": "comfort"}
            recipe |= {"band_width": length(10, 16), "wall_height": None, "base_thickness": None}
        if recipe["relief"] != "openwork":
            recipe |= sometimes(
                0.4, inscription=rng.choice(("Ada", "Kim & Jo 8.4.26", "ffi %@ Wy"))
            )
    elif form == "cylinder" and rng.random() < 0.15:
        recipe = {name: recipe[name] for name in recipe.keys() & {"seed", "layout", "algorithm"}}
        recipe |= {"ball": rng.choice((3.97, 4.76, 6, 6.35, 10)), "verify": True}
        recipe |= sometimes(0.4, diameter=length(55, 90), clearance=length(0.2, 0.5), floor=True)
        recipe |= sometimes(0.3, difficulty=rng.choice(("easy", "hard", "extreme")))
    elif form == "cylinder":
        recipe |= {"diameter": (diameter := length(18, 70)), "height": length(15, 50)}
        recipe |= sometimes(0.4, floor=True, top_diameter=diameter + length(-6, 14))
        recipe |= sometimes(0.1, floor_hole=length(3, 9))
        recipe |= sometimes(0.15, relief="translucent", mirror=True, inscription="Ada")
        if rng.random() < 0.4:
            recipe |= {"grid": None, "diameter": (diameter := length(45, 90))}
            recipe |= {"height": length(45, 90), "top_diameter": None}
            recipe |= _flat_maze(rng, ("Jo", "Max")) | sometimes(0.3, repeat=rng.randint(2, 4))
            recipe |= sometimes(0.3, top_diameter=diameter + length(-10, 20))
        if (kind := rng.random()) < 0.25:
            girths = [diameter + length(0, 14) for _ in range(rng.randint(2, 5))]
            recipe |= {"silhouette": girths, "diameter": None, "top_diameter": None}
            recipe |= {"height": length(45, 70)}
        elif kind < 0.45:
            recipe |= {"inner_diameter": diameter, "diameter": None, "top_diameter": None}
            recipe |= {
                "profile": rng.choice(("comfort", "domed", "court")),
                "height": length(12, 25),
            }
    elif form == "plate":
        recipe |= {"layout": rng.choice(list(LAYOUTS))}
        recipe |= sometimes(0.3, lid=True, outline=rng.choice(list(OUTLINES)))
        if rng.random() < 0.6:
            recipe |= {"ball": rng.choice((3.97, 6, 6.35, 12, 15.9)), "verify": True}
            recipe |= {"wall_height": None, "base_thickness": None}
            recipe |= {"lid": None, "printed_lid": True} if rng.random() < 0.3 else {}
            recipe |= sometimes(0.4, hole=length(2, 5)) if "printed_lid" in recipe else {}
            if rng.random() < 0.35:
                recipe |= {
                    "lid": None,
                    "printed_lid": None,
                    "hole": None,
                    "levels": rng.randint(2, 6),
                }
                recipe |= sometimes(0.4, assembled=True, clearance=length(0.1, 0.5))
                recipe |= sometimes(0.3, inscription="Ada", stairs=rng.random())
        else:
            recipe |= sometimes(0.5, hole=length(2, 6), width=length(30, 90), inscription="Ada")
            if rng.random() < 0.5:
                recipe |= {"lid": None, "relief": rng.choice(("engraved", "openwork"))}
                recipe |= {"inscription": None} if recipe["relief"] == "openwork" else {}
    elif form == "box":
        recipe |= {"inner_diameter": length(22, 45), "inner_height": length(32, 60)}
        recipe |= {"nubs": rng.randint(1, 3), "clearance": length(0.2, 0.6)}
        recipe |= sometimes(0.15, fit_test=True, verify=True)
        recipe |= sometimes(0.3, groove_depth=length(1.2, 3))
        recipe |= sometimes(0.4, outside=rng.choice(("round", 3, 6, 7, 12)), click=length(0, 0.4))
        if "fit_test" not in recipe:
            recipe |= sometimes(0.25, parts=rng.randint(3, 4), inside=True)
            recipe |= sometimes(0.2, inscription="Ada\n2026", side_text="For Kim & Jo")
    elif rng.random() < 0.6:
        recipe |= {"layout": "voronoi", "size": length(35, 80), "verify": True}
        recipe |= {"relief": rng.choice(("raised", "engraved"))}
        recipe |= sometimes(0.3, cell_size=length(4, 9), route="tour")
        name = rng.choice((*MODELS, *OWN_MODELS))
        recipe |= {"shape": name} if name in MODELS else {"model": name, "up": rng.choice("zzy")}
    else:
        recipe |= {"shape": rng.choice(("torus", "mobius", "cube", "sphere"))}
        if recipe["shape"] in ("cube", "sphere"):
            recipe |= {"layout": "square", "diameter": length(20, 50)}
        else:
            recipe |= {"diameter": length(50, 75)}
    colours = "black,gold" if recipe.get("relief") == "openwork" else "black,gold,red"
    return form, recipe, sometimes(0.25, multi_material=colours)


def fault(form: str, recipe: dict, looks: dict) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        if "model" in recipe:
            getattr(models, recipe["model"])().export(model := Path(folder, "model.ply"))
            recipe = recipe | {"model": model}
        solid = getattr(mazesmith, form)(**recipe)
        mesh = trimesh.load_mesh(mazesmith.save(solid, Path(folder, "whole.stl"))[0])
        files = mazesmith.save(solid, Path(folder, "split.stl"), **looks) if looks else []
        bodies = [trimesh.load_mesh(file) for file in files[1:] if file.suffix == ".stl"]
    if not mesh.is_volume or mesh.body_count != len(solid.parts):
        return "not one closed body for each part"
    if any(map(pierced_faces, [mesh, *bodies])):
        return "it cuts itself"
    if bodies and not all(body.is_volume for body in bodies):
        return "a colour's body is not closed"
    is_inlaid = any(file.stem.endswith("-inlay") for file in files)
    if (
        bodies
        and not is_inlaid
        and abs(sum(body.volume for body in bodies) / mesh.volume - 1) > 1e-3
    ):
        return "the colours don't add up to the whole"
    is_fdm = recipe.get("process", "fdm") == "fdm" and recipe.get("relief") != "openwork"
    hangs = (mesh.face_normals[:, 2] < -np.sin(np.radians(46))) & (
        mesh.triangles_center[:, 2] > (0.3 if "profile" in recipe else 0.01)  # a rounded foot
    )
    is_engraved = recipe.get("inscription") or "side_text" in recipe  # whose ceilings are flat
    if (
        form in ("cylinder", "plate", "box")
        and is_fdm
        and "assembled" not in recipe
        and not is_engraved
        and mesh.area_faces[hangs].sum() > 0.5
    ):
        return f"{mesh.area_faces[hangs].sum():.2f} mm² overhang"
    return None


def outcome(seed: int) -> str:
    job = random_recipe(seed)
    try:
        found = fault(*job)
    except mazesmith.OptionError:
        return "refused beforehand"
    except Exception as error:
        found = repr(error)
    if found:
        print(f"{found[:100]}: {job}", flush=True)
    return "unsound" if found else "sound"


if __name__ == "__main__":
    count, first = map(int, [*sys.argv[1:], *["1000", "0"][len(sys.argv) - 1 :]])
    seeds = range(first, first + count)
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(outcome, seeds))
    for form in (*FORMS, "all"):
        own = (
            it for seed, it in zip(seeds, outcomes, strict=True) if form in ("all", FORMS[seed % 5])
        )
        print(f"{form:<9}", ", ".join(f"{n} {name}" for name, n in Counter(own).most_common()))
    sys.exit("unsound" in outcomes)
