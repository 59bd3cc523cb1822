"""Skirmish packs: their catalogue, their spreadsheet columns and cells, and their rows in the admin."""
