"""The pages that start, play, replay and simulate battles."""
