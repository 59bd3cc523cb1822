"""The hero game in words."""
