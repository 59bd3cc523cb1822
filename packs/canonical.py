"""A pack's canonical text, and the revision's name, which is a hash of that text."""

import hashlib
import json
from typing import Any

from core.entry import PackDocument
from packs.games import GAMES

REVISION_DIGITS = 12
_FIRST_KEYS = ("when", "do")
_LAST_KEYS = ("effects", "only_if", "once")


def pack_as_dict(pack: PackDocument) -> dict[str, Any]:
    """Return a fresh copy of the pack as JSON values, without defaults. An edit starts from this."""
    return pack.model_dump(mode="json", exclude_defaults=True)


def canonical_text(pack: PackDocument) -> str:
    """Return the pack as JSON, without defaults and with sorted keys. Changing this text would rename revisions.

    The schema has already normalised every string to NFC.
    """
    return json.dumps(pack_as_dict(pack), ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:REVISION_DIGITS]


def document_of(pack: PackDocument) -> dict[str, Any]:
    """Return the pack as a person would write it, for a download. It loads back as the same revision."""
    plain = pack_as_dict(pack) | {name: getattr(pack, name) for name in GAMES[pack.game].always_written}
    return {key: in_reading_order(plain[key]) for key in type(pack).model_fields if key in plain}


def in_reading_order(value: Any) -> Any:
    """Order each object's keys as a sentence reads: `when` and `do` first, nested effects and conditions last."""
    if isinstance(value, list):
        return [in_reading_order(item) for item in value]
    if not isinstance(value, dict):
        return value
    keys = [key for key in _FIRST_KEYS if key in value]
    keys += sorted((key for key in value if key not in _FIRST_KEYS), key=lambda key: key in _LAST_KEYS)
    return {key: in_reading_order(value[key]) for key in keys}
