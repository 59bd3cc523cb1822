"""The template context of each part of the calculator’s pages."""
