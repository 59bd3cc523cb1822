"""The skirmish game in words."""
