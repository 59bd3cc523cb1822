"""What the encyclopedia says of the hero game."""
