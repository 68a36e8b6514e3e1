"""Pictures: opening and filtering them, and those that a maze carries."""
