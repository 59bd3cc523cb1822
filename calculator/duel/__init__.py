"""Duels: who wins with best play. The API route and the page’s panel share this."""
