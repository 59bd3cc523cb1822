"""Puts the engine's values into words, in the active language."""
