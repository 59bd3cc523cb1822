"""Parsing the query parameters of the calculator’s pages, which are both form fields and link parameters."""
