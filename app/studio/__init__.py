"""The studio: a page on this computer that shows a maze while its options are changed."""
