"""The operator's pages. They are in English only, and write a pack through `revise` alone."""

from rules.admin import entries, packs, skirmish

__all__ = ["entries", "packs", "skirmish"]
