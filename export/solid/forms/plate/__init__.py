"""A flat maze on a base: a pendant, a keyring, a coaster or a ball maze."""
