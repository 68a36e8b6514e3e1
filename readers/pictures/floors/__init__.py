"""Steps 3 and 4: from the ink to the maze's floor, and the lines down its passages."""
