"""The forms of a hero pack's entries and of their effects."""
