"""Draw the mazes that the README and the manual show: uv run python docs/draw_pictures.py"""

from pathlib import Path

import mazesmith

FOLDER = Path(__file__).parent / "pictures"

if __name__ == "__main__":
    maze = mazesmith.make(layout="polar", rings=10, seed=7)
    mazesmith.save(maze, FOLDER / "polar.svg", solution=True, wall_width=1.2)
