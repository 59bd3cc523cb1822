"""The skirmish game’s calculator: its route and its page."""
