"""Sequences: turns whose skills are given in advance. The API route and the page’s panel share this."""
