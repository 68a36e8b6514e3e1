"""An edge as a line of text gives it, before its weight is parsed."""

from typing import NamedTuple

NUMBER = r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?"  # with a decimal point or a decimal comma


class Edge(NamedTuple):
    """Two nodes' names, and the line that joins them."""

    line: int  # from 1
    first: str
    second: str
    weight: str = ""
    is_arrow: bool = False  # it leads only from the first to the second
    is_lone: bool = False  # it is no edge, but a node on a line by itself

    @property
    def nodes(self) -> tuple[str, str]:
        return self.first, self.second
