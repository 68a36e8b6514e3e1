"""A maze over a whole surface: a built-in one, or any model."""
