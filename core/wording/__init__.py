"""Faults, names and numbers as text in the active language."""
