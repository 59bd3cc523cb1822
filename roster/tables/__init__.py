"""Packs as spreadsheets: a workbook for a whole pack, or one table of it."""
