"""What the pages of teams and of warbands share."""
