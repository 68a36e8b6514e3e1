"""The planners, which settle all that a recipe leaves open. There is one for each ground."""
