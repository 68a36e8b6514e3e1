"""Probing the walls and passages of a maze on a model."""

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
    mesh: Mesh, walls: Floats, passages: list[Floats], is_raised: bool, counts: tuple[int, int]
) -> tuple[str, ...]:
    """Prove that the walls on a model stand and its passages are open, or raise CrampedError.

    `walls` and `passages` are (n, 3) points all along them, which lie a little way into the relief
    and closer together than a wall is wide. A passage has a choice of such points, of which one
    must be free at each place. `counts` is how many walls and passages there are.
    """
    solid = relief.to_manifold(mesh)

    def is_solid_at(points: Floats) -> Flags:
        return np.asarray(np.array(solid.winding_number(points), np.int64) > 0)

    # Raised walls are solid, with air between them. Engraved, it is the other way about.
    gaps = walls[is_solid_at(walls) != is_raised]
    blockages = passages[0]
    is_blocked = np.ones(len(blockages), np.bool_)
    for choice in passages:
        is_blocked[is_blocked] = is_solid_at(choice[is_blocked]) == is_raised
    blockages = blockages[is_blocked]
    if len(gaps) or len(blockages):
        fault = "a wall has a gap" if len(gaps) else "a passage is blocked"
        raise CrampedError.at(np.vstack((gaps, blockages)), fault)
    wall_count, passage_count = counts
    return (
        f"All {counted(wall_count, 'wall')} are unbroken, at {len(walls):,} points along them.",
        f"All {counted(passage_count, 'passage')} are open, at {len(passages[0]):,} points along "
        "them.",
    )
