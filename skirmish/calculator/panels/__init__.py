"""The template context of each part of the skirmish calculator's page."""
