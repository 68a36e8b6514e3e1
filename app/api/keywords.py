"""The keywords of the public functions, for type checkers and editors.

tests/write_keywords.py writes this file from the options' declarations.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, TypedDict

from mazesmith.core.maze import Maze
from mazesmith.generators.own import OwnGenerator
from mazesmith.shapes.masks.own import MaskObject

FilePath = str | os.PathLike[str]
Place = SupportsIndex | Iterable[SupportsIndex] | str


class _Carving(TypedDict, total=False):
    layout: str | Iterable[Any] | None
    grid: Sequence[int] | str | None
    wrap: bool | None
    algorithm: str | OwnGenerator | None
    mix: Mapping[str, float] | str | None
    bias: str | None
    seed: SupportsIndex | str | None


class _Maze(_Carving, total=False):
    font: FilePath | None
    encoding: str | None
    braid: float | str | None
    weave: float | str | None
    start: Place | None
    goal: Place | None
    route: str | None
    via: Iterable[Any] | str | None
    reveal: FilePath | None
    reveal_text: str | None
    difficulty: str | None
    cell_size: float | str | None


class _Shaped(_Maze, total=False):
    rings: SupportsIndex | str | None
    sectors: SupportsIndex | str | None
    sides: SupportsIndex | str | None
    outline: str | None
    mask: FilePath | MaskObject | None
    fill: bool | None
    text: str | None
    plaque: str | None
    lettering: str | None
    invert: bool | None
    islands: str | None
    border: str | None
    room: SupportsIndex | str | None


class _Form(_Maze, total=False):
    wall_width: float | str | None
    process: str | None
    material: str | None
    base_thickness: float | str | None
    verify: bool | None
    wall_chars: str | None
    page: SupportsIndex | str | None
    maze: FilePath | Maze | None


class _Page(TypedDict, total=False):
    cell_size: float | str | None
    wall_width: float | str | None
    paper: Sequence[float | str] | str | None
    landscape: bool | None
    portrait: bool | None
    margin: float | str | None
    title: str | None
    font: FilePath | None
    language: str | None
    words: Mapping[str, str] | str | None
    caption: str | None
    level_per_page: bool | None
    age: str | None
    style: str | None
    wall_colour: str | None
    background: str | None
    solution_colour: str | None
    smooth: bool | None
    marks: str | None
    start_picture: FilePath | None
    goal_picture: FilePath | None
    ink: str | None
    encoding: str | None


class _Output(_Page, total=False):
    multi_material: Sequence[str] | None
    view: str | None
    width: float | str | None
    fold: bool | None
    footer: bool | None
    no_footer: bool | None
    dpi: SupportsIndex | str | None
    solution: bool | None
    key: bool | None
    path: Iterable[Any] | str | None
    overlay: bool | None
    heatmap: bool | None
    animate: str | None
    speed: float | str | None
    machine: str | None
    layers: bool | None
    pen_width: float | str | None
    kerf: float | str | None
    ball: float | str | None
    sheet_thickness: float | str | None
    lid: bool | None
    dowel: float | str | None
    solver: str | None
    diagonal: bool | None
    order: Sequence[str] | None


class BookKeywords(_Page, _Shaped, total=False):
    subtitle: str | None
    author: str | None
    notice: str | None
    kdp: bool | None
    worksheets: bool | None
    names: FilePath | None
    names_column: str | None
    pages: SupportsIndex | str | None
    belongs_to: bool | None
    no_labels: bool | None
    cover: FilePath | None
    paper_stock: str | None
    blurb: str | None
    cover_picture: FilePath | None
    cover_colour: str | None
    count: SupportsIndex | str | None
    per_page: int | str | None
    answers_per_page: int | str | None
    artwork: Sequence[FilePath] | FilePath | None
    shade: FilePath | None
    levels: SupportsIndex | str | None
    stairs: float | str | None
    jobs: SupportsIndex | str | None


class BoxKeywords(_Form, total=False):
    inner_diameter: float | str | None
    inner_height: float | str | None
    parts: SupportsIndex | str | None
    inside: bool | None
    outside: int | str | None
    inscription: str | None
    side_text: str | None
    emblem: FilePath | None
    nubs: SupportsIndex | str | None
    groove_depth: float | str | None
    click: float | str | None
    clearance: float | str | None
    assembled: bool | None
    fit_test: bool | None


class CylinderKeywords(_Form, _Shaped, total=False):
    diameter: float | str | None
    inner_diameter: float | str | None
    top_diameter: float | str | None
    silhouette: Sequence[float | str] | str | None
    height: float | str | None
    profile: str | None
    floor: bool | None
    floor_hole: float | str | None
    relief: str | None
    wall_height: float | str | None
    repeat: SupportsIndex | str | None
    mirror: bool | None
    inscription: str | None
    inscription_size: float | str | None
    ball: float | str | None
    clearance: float | str | None
    assembled: bool | None


class FairnessKeywords(_Carving, total=False):
    samples: SupportsIndex | str | None
    rings: SupportsIndex | str | None
    sectors: SupportsIndex | str | None
    sides: SupportsIndex | str | None


class LoadKeywords(TypedDict, total=False):
    wall_chars: str | None
    page: SupportsIndex | str | None
    invert: bool | None
    encoding: str | None
    start: Any | None
    goal: Any | None


class MakeKeywords(_Shaped, total=False):
    artwork: FilePath | None
    shade: FilePath | None
    levels: SupportsIndex | str | None
    stairs: float | str | None
    wall_chars: str | None
    page: SupportsIndex | str | None
    maze: FilePath | Maze | None
    paper: Sequence[float | str] | str | None
    landscape: bool | None
    portrait: bool | None
    margin: float | str | None
    title: str | None
    caption: str | None
    age: str | None


class PlateKeywords(_Form, _Shaped, total=False):
    width: float | str | None
    relief: str | None
    hole: float | str | None
    inscription: str | None
    mirror: bool | None
    ball: float | str | None
    lid: bool | None
    lid_thickness: float | str | None
    printed_lid: bool | None
    levels: SupportsIndex | str | None
    clearance: float | str | None
    assembled: bool | None
    wall_height: float | str | None
    artwork: FilePath | None
    stairs: float | str | None


class RenderKeywords(_Output, total=False):
    pass


class RingKeywords(_Form, _Shaped, total=False):
    ring_size: str | None
    band_width: float | str | None
    signet: bool | None
    face_size: float | str | None
    profile: str | None
    relief: str | None
    inscription: str | None
    inscription_size: float | str | None
    wall_height: float | str | None
    mirror: bool | None
    no_doors: bool | None
    shrinkage: float | str | None
    polish: float | str | None
    spinner: bool | None
    clearance: float | str | None


class SaveKeywords(_Output, total=False):
    pass


class SolveKeywords(TypedDict, total=False):
    solver: Sequence[str] | str | None
    diagonal: bool | None
    order: Sequence[str] | None
    wall_chars: str | None
    page: SupportsIndex | str | None
    invert: bool | None
    encoding: str | None
    directed: bool | None
    all_paths: bool | None
    max_paths: SupportsIndex | str | None


class StatsKeywords(TypedDict, total=False):
    wall_chars: str | None
    page: SupportsIndex | str | None
    invert: bool | None
    encoding: str | None
    directed: bool | None


class StepsKeywords(TypedDict, total=False):
    solver: Sequence[str] | str | None
    diagonal: bool | None
    order: Sequence[str] | None
    wall_chars: str | None
    page: SupportsIndex | str | None
    invert: bool | None
    encoding: str | None
    directed: bool | None


class SurfaceKeywords(_Form, total=False):
    model: FilePath | None
    object: str | int | None
    size: float | str | None
    up: str | None
    diameter: float | str | None
    band_width: float | str | None
    relief: str | None
    wall_height: float | str | None
