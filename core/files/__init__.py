"""Reading and writing files: bytes, text and TOML."""
