"""What the text forms of a team and of a warband have in common."""
