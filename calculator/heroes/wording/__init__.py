"""A calculation in words."""
