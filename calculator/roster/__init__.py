"""One against all: its rows, and its route in the API. `calculator/views/roster.py` is its page."""
