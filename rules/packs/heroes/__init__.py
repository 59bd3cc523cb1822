"""What is particular to a pack of the hero game."""
