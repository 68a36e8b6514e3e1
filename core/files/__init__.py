"""Reading and writing files: bytes, text, TOML, pictures and SVG."""
