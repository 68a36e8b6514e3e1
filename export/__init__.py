"""Turning a maze into files: drawings, solids and the saved maze."""
