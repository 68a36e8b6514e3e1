"""The pictures that stand in for the user's own, until one is chosen. Each has a token."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageFilter

CAT, PHOTOGRAPH = "sample:sample-cat.png", "sample:sample-maze.jpg"


@cache
def sample(token: str) -> bytes:
    picture, kind = (_cat(), "PNG") if token == CAT else (_photographed_maze(), "JPEG")
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


def _cat() -> Image.Image:
    """Stéfan van der Walt's, under CC0. It comes with scikit-image."""
    import skimage.data

    return Image.fromarray(skimage.data.cat()[:, 70:410])


def _photographed_maze() -> Image.Image:
    """A printed page, lying askew on a table, in light from one side."""
    import mazesmith

    maze = mazesmith.make(layout="polar", rings=7, route="tour", seed=7)
    page = Image.open(io.BytesIO(mazesmith.render(maze, "png", dpi=140, marks="none", margin=14)))
    lying = page.convert("RGB").rotate(6, Image.Resampling.BICUBIC, True, fillcolor="#b99a74")
    light = np.linspace(1, 0.78, lying.width)[:, None] * (1, 0.98, 0.92)
    lit = Image.fromarray((25 + 0.9 * np.asarray(lying) * light).astype(np.uint8))
    return lit.filter(ImageFilter.GaussianBlur(0.7))
