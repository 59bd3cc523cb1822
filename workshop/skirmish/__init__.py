"""The skirmish game's forms."""
