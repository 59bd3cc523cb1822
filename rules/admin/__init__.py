"""The admin's pages for a hero pack's entries. They are in English only, and write through `revise`."""

from rules.admin import entries, sets

__all__ = ["entries", "sets"]
