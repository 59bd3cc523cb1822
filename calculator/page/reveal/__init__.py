"""Reveal their build: the page."""
