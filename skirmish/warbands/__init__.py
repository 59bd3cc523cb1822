"""Warbands: their storage, text form, routes and pages, built on `teambuilder.common`."""
