"""How options are declared, parsed and checked against each other."""
