"""Where each public name comes from."""

from mazesmith.books.making import book as book
from mazesmith.checking import Report as Report
from mazesmith.checking import check as check
from mazesmith.core.errors import InputError as InputError
from mazesmith.core.errors import MazeError as MazeError
from mazesmith.core.errors import MeshError as MeshError
from mazesmith.core.errors import OptionError as OptionError
from mazesmith.core.errors import OutputError as OutputError
from mazesmith.core.maze import Maze as Maze
from mazesmith.core.maze import Solution as Solution
from mazesmith.core.network import GraphSolution as GraphSolution
from mazesmith.export.solid.model import Solid as Solid
from mazesmith.loading import load as load
from mazesmith.making import make as make
from mazesmith.notebook import show_in_notebooks
from mazesmith.sampling import Fairness as Fairness
from mazesmith.sampling import fairness as fairness
from mazesmith.saving import save as save
from mazesmith.solids import box as box
from mazesmith.solids import cylinder as cylinder
from mazesmith.solids import plate as plate
from mazesmith.solids import ring as ring
from mazesmith.solids import surface as surface
from mazesmith.solvers.figures import Stats as Stats
from mazesmith.solving import solve as solve
from mazesmith.solving import stats as stats

show_in_notebooks()
