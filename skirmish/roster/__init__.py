"""What the encyclopedia says of the skirmish game."""
