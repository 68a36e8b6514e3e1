"""The carving algorithms, one to a file.

Each returns the edges of a spanning tree of the graph, in the order in which it opened them.
Their `weights` are the bias, which generators/steps.py describes.
"""
