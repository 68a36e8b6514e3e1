"""A puzzle box: cups that nest, each held on the next by nubs that must travel a maze."""
