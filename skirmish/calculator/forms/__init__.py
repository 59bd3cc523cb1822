"""The skirmish calculator's form: its state, the edits to it, and its parsing into a request."""
