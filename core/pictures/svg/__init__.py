"""Users' SVG files: drawn to pixels, or read as shapes. `document.py` is the way in."""
