"""The pages that play, replay, simulate and compare two teams."""
