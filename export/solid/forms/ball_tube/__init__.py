"""A toy: a ball in a maze round a core, under a sleeve with slots."""
