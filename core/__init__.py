"""The data that every other package shares: graphs, layouts, mazes, options and kernels."""
