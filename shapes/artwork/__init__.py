"""Pictures that stay with a maze: drawings that it fills, and photographs that shade it."""
