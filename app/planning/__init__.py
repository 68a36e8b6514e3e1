"""Choosing how many cells fit on a page, round a form or under a ball."""
