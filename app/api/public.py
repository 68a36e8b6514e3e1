"""Where each public name comes from."""

from mazesmith.api.checking import Report as Report
from mazesmith.api.checking import check as check
from mazesmith.api.files import book as book
from mazesmith.api.files import load as load
from mazesmith.api.files import render as render
from mazesmith.api.files import save as save
from mazesmith.api.mazes import fairness as fairness
from mazesmith.api.mazes import make as make
from mazesmith.api.notebook import show_in_notebooks
from mazesmith.api.searches import solve as solve
from mazesmith.api.searches import stats as stats
from mazesmith.api.searches import steps as steps
from mazesmith.api.solids import box as box
from mazesmith.api.solids import cylinder as cylinder
from mazesmith.api.solids import plate as plate
from mazesmith.api.solids import ring as ring
from mazesmith.api.solids import surface as surface
from mazesmith.core.errors import InputError as InputError
from mazesmith.core.errors import MazeError as MazeError
from mazesmith.core.errors import MeshError as MeshError
from mazesmith.core.errors import OptionError as OptionError
from mazesmith.core.errors import OutputError as OutputError
from mazesmith.core.maze import Maze as Maze
from mazesmith.core.maze import Solution as Solution
from mazesmith.core.network import GraphSolution as GraphSolution
from mazesmith.core.network import Network as Network
from mazesmith.core.steps import Step as Step
from mazesmith.export.solid.model import Solid as Solid
from mazesmith.mazes.fairness import Fairness as Fairness
from mazesmith.mazes.pictures import PictureSolution as PictureSolution
from mazesmith.plugins import register as register
from mazesmith.solvers.figures import Stats as Stats

show_in_notebooks()
