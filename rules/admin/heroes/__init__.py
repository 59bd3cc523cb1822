"""A hero pack’s entries, to read and to edit."""
