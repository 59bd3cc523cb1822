"""The skirmish calculator's page."""
