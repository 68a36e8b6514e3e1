"""The objects that carry a maze. Each has its options, and a file that builds its mesh."""
