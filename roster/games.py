"""What the pages and routes of a pack need from its game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from core.entry import PackEntry
from roster.browse.cards import Cards

if TYPE_CHECKING:
    from packs.forms.entry import EntryForm
    from roster.browse.listing import Listing
    from roster.browse.opened import OpenedPack


class EntryUsage(NamedTuple):
    """How many heroes or units have an entry, and a phrase that says in what way."""

    number: int
    text: str


@dataclass(frozen=True)
class GameRoster:
    templates: str  # the folder of its overview.html, entry.html and rules.html
    listing: "Listing"
    entry_context: Callable[[Any, "OpenedPack"], dict[str, Any]]
    rules_context: Callable[[], dict[str, Any]]
    form: type["EntryForm[Any]"]
    describe: Callable[[PackEntry, Any], list[str]]  # a sentence for each effect, given the entry and its catalogue
    usage: Callable[[Any], Callable[[PackEntry], EntryUsage]]  # given a catalogue, then an unmodelled entry
    workbook_help: Callable[[], list[str]]
    api_prefix: str  # starts the names of its schemas in the OpenAPI document
    api_kinds: Mapping[str, tuple[str, str]]  # by kind: its noun, and the slug of an example
    new_pack_name: str  # not yet translated
    empty_pack_label: str  # not yet translated
    cards: type[Cards] = Cards  # of its first kind of entry, which a pack opens on


ROSTERS: dict[str, GameRoster] = {}  # by the game's name. Each game adds its own when Django starts.
