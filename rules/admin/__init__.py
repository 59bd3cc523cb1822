"""The operator's pages. They are in English only, and write a pack through `revise` alone."""

from rules.admin import packs
from rules.admin.heroes import entries as hero_entries
from rules.admin.skirmish import entries as skirmish_entries

__all__ = ["hero_entries", "packs", "skirmish_entries"]
