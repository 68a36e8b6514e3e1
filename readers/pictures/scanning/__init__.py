"""Steps 1 and 2: from a picture's pixels to the ink that may be wall."""
