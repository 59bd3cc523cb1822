"""Pack documents of any game: checking, publishing and storing their revisions, and finding them again."""
