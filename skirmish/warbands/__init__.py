"""Warbands. The package has the shape of `teambuilder`."""
