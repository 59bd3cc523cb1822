"""The hero game's forms."""
