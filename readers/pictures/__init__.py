"""Reading a maze from a picture.

`read.py` is the way in. It first tries a picture of two tones as a grid (step 7). Any other is
traced: `attempts.py` takes it through steps 1 to 6, and if that fails does so again with light and
dark swapped, or after `retouching.py`. `rims.py` gives a rim to a maze that has none.

1. Tell ink from paper, at a scale that suits the maze: `page.py`, `scan.py`, `measuring.py`.
2. Choose the ink that may be wall: `ink.py`, `marks.py`.
3. Pick the maze out of the page, and label its rooms: `walls.py`, `bystanders.py`, `floor.py`,
   `rooms.py`.
4. Thin the floor to a graph: `middle_lines.py`, `bridges.py`.
5. Choose the start and the goal: `clues.py`, `ends.py`.
6. Search, and judge the answer: `tracing.py`, `checking.py`. `understood.py` draws a refusal.
7. Fit a grid, if one explains every wall: `lattice.py`, `grids.py`, `upright.py`, `boards.py`.
8. Without a grid, cut the floor into cells when they are needed: `traced_maze.py`, `cells.py`.

Steps 1 and 2 are in `scanning/`, 3 and 4 in `floors/`, and 7 and 8 in `mazes/`.

A room is a connected area between walls, and a hall is a room that is the maze's own floor. As a
unit, a passage or a wall is the usual width of one in the picture. Darkness is 0 for paper and 1
for a usual wall, and a grey level is from 0 for black to 255 for white.

The thresholds at the top of each file are empirical, and the note on each says what it separates.
They were tuned together, on spoilt pictures of our own mazes and on the cases in the tests, so none
is known to be the best by itself. After changing one, run `benchmarks/pictures.py`.
"""
