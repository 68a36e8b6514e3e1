"""The pages of a puzzle book."""
