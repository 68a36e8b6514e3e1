"""Ways through a maze. Solvers see only its graph."""
