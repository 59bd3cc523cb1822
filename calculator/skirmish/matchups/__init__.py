"""Warband against warband."""
