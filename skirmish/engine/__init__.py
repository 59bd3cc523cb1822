"""The skirmish game: its pack entries, final profiles, and the exact odds of an attack."""
