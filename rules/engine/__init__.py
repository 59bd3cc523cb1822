"""The hero game's engine: pure Python, with no Django and no sentence meant for a person."""
