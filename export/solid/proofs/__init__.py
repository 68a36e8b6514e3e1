"""Playing a puzzle on its finished meshes, for --verify.

Each proof returns sentences that say what it found, or raises ProofError. Two parts collide where
their intersection has a volume. A ball can go wherever its centre keeps a radius from all
obstacles. Parts that slide on one another are also shaken, by `shaking.py`.
"""
