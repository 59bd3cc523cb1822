"""What is good and bad about a team."""
