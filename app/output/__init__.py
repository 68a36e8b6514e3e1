"""From a maze or a solid to the bytes of files and previews."""
