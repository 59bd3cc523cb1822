"""Teams of the hero game."""
