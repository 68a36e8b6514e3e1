"""What is added after carving: tunnels, loops, the start and the goal."""
