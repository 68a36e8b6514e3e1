"""What all proofs use."""

import shapely
from manifold3d import Manifold

from mazesmith.core.errors import ProofError
from mazesmith.export.solid.mesh import relief

TOUCH = 1e-3  # mm³ of overlap that count as none, since meshes are rounded


def require(holds: object, failure: str) -> None:
    """Raise ProofError, with the clause `failure`, unless the condition holds."""
    if not holds:
        raise ProofError(f"The proof failed, so nothing was written: {failure}.")


def overlap(one: Manifold, other: Manifold) -> float:
    """Return the volume that two solids share, in mm³."""
    return float((one ^ other).volume())


def slice_at(solid: Manifold, height: float) -> shapely.Geometry:
    return relief.to_shapely(solid.slice(height))
