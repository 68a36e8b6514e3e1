"""Finding fonts, and turning text into the outlines of its glyphs."""
