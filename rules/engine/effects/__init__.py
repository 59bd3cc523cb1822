"""The closed vocabulary of effects. Each is declared once, in `triggers.py` or `modifiers.py`."""
