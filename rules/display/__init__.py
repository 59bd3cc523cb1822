"""What the pages of several apps share of the games."""
