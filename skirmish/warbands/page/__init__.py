"""The warband builder's pages."""
