"""What suits a solver of each age."""

from typing import NamedTuple


class Age(NamedTuple):
    """The cells, walls and difficulties for solvers of one age."""

    cells: tuple[float, float]  # mm, in the first puzzle of a book and in its last
    wall_share: float  # of a cell
    difficulties: tuple[str, ...]  # through a book; a single sheet has the first
    is_young: bool  # gets rounded walls, and in a book the built-in animals

    @property
    def cell(self) -> float:
        """The size of a cell on a single sheet, in mm."""
        return sum(self.cells) / 2

    @property
    def finest_cell(self) -> float:
        """The smallest cell that is ever chosen for this age, in mm."""
        return self.cells[1]


AGES = {
    "4-6": Age((15.0, 11.0), 0.12, ("easy",), True),
    "6-8": Age((11.0, 7.5), 0.12, ("easy", "medium"), True),
    "9-12": Age((8.0, 5.5), 0.11, ("medium", "hard"), False),
    "adult": Age((6.0, 4.0), 0.1, ("hard", "extreme"), False),
}
