"""What is particular to a pack of the skirmish game."""
