"""The public functions: typed keywords in, and a recipe on to the stages."""
