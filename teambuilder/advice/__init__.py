"""Advice for a team, found by playing duels: which set for a hero, and which hero for a place."""
