"""A skirmish pack’s entries, to read."""
