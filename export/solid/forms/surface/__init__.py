"""The torus, the Möbius strip, the cube and the sphere."""
