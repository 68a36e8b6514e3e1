"""Probing the walls and passages of a maze on a model."""

from collections.abc import Callable, Sequence

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import ProofError, counted
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh import relief


class CrampedError(ProofError):
    """The failure of a maze on a model to come out, at spots where the model is tight."""

    spots: Floats  # (n, 3)

    @classmethod
    def at(cls, spots: Floats, fault: str) -> "CrampedError":
        """Return the error for these spots. Its message names the fault, and the first of them."""
        error = cls.about(
            "Nothing was written: {} near {:.0f}, {:.0f}, {:.0f}, where the model is tight. Give a "
            "smaller --wall-height or --wall-width, a larger --size, or another --seed.",
            fault,
            *spots[0],
        )
        error.spots = spots
        return error


def prove_relief(
    mesh: Mesh,
    walls: Floats,
    passages: Floats,
    probes: Sequence[Callable[[Floats], Floats]],
    is_raised: bool,
    counts: tuple[int, int],
) -> tuple[str, ...]:
    """Prove that the walls on a model stand and its passages are open, or raise CrampedError.

    `walls` and `passages` are (n, 3) points all along them, closer together than a wall is wide.
    Those of the walls lie a little way into the relief. Those of the passages lie on the model, and
    each of `probes` moves them into the relief: one must find a free place for each. `counts` is
    how many walls and passages there are.
    """
    solid = relief.to_manifold(mesh)

    def is_solid_at(points: Floats) -> Flags:
        return np.asarray(np.array(solid.winding_number(points), np.int64) > 0)

    # Raised walls are solid, with air between them. Engraved, it is the other way about.
    gaps = walls[is_solid_at(walls) != is_raised]
    blockages = passages
    for probe in probes:
        if len(blockages):
            blockages = blockages[is_solid_at(probe(blockages)) == is_raised]
    if len(gaps) or len(blockages):
        fault = "a wall has a gap" if len(gaps) else "a passage is blocked"
        raise CrampedError.at(np.vstack((gaps, blockages)), fault)
    wall_count, passage_count = counts
    return (
        f"All {counted(wall_count, 'wall')} are unbroken, at {len(walls):,} points along them.",
        f"All {counted(passage_count, 'passage')} are open, at {len(passages):,} points along "
        "them.",
    )
