"""The calculator’s pages."""
