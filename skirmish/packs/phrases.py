"""Bonuses, special effects and die faces in a cell: the words that the site shows for them, read in either language.

The phrases that are understood are taken from that wording, so the two cannot drift. A word that is not one of them
refuses its line: a card's other rules must not pass for a bonus.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation

from core.faults import InvalidInput
from core.schemas import JsonDict
from packs.cells import Lines, refuse
from packs.names import fold
from skirmish.engine.effects import BONUS_FIELDS, MAX_EFFECTS, Bonus, Special
from skirmish.engine.entries import Face
from skirmish.engine.terms import ATTRIBUTES, COLOURS, CONDITIONS, DAMAGE_TYPES, WEAPON_CLASSES
from skirmish.wording import effects as wording
from skirmish.wording.terms import colour_name, condition_name, damage_type_name, weapon_class_name

Words = tuple[str, ...]

_ICONS = ("bottles", "stars", "blasts")
_LONGEST_LINE = 400
_SIGNS = str.maketrans(dict.fromkeys("−–‐－", "-") | {"＋": "+"})
# Folding would drop a sign such as % or ?, which changes the sense.
_PLAIN = re.compile(r"[\w\s,:.'’()+-]*")
_PIECE = re.compile(r"((?:[-+]\s*)?[0-9]+|[,:])")
_LINKING_WORDS = frozenset(
    ["with", "and", "against", "to", "the", "avec", "et", "contre", "le", "la", "l", "de", "d", "en", "a", "au"]
)
_AS_YAML = re.compile(r'\bdo"?\s*:', re.IGNORECASE)
_COUNT = re.compile(r"\(\s*(?:[×x*]\s*([0-9]{1,4})|([0-9]{1,4})\s*[×x*])\s*\)$", re.IGNORECASE)


class _Phrase(NamedTuple):
    figure: str  # the figure just before the phrase, with its sign
    meaning: JsonDict | None  # `None` for a figure that stands alone


def _words(text: str) -> Words:
    """Return a text's words, folded and singular, without figures and linking words."""
    folded = fold(re.sub(r"\b(?:dés?|dice)\b", "die", re.sub(r"[-+−0-9]", " ", text), flags=re.IGNORECASE))
    singular = (word.removesuffix("s") if len(word) > 2 else word for word in re.findall(r"\w+", folded))
    return tuple(word for word in singular if word not in _LINKING_WORDS)


def _added_words(text: str, base: str) -> str:
    """Return the words that a phrase adds to a shorter one."""
    words = list(_words(text))
    for word in _words(base):
        words.remove(word)
    return " ".join(words)


class _Phrases(Lines):
    most = MAX_EFFECTS

    def _phrases(self) -> Iterator[tuple[str, JsonDict]]:
        """Yield each phrase that is understood in the active language, with the fields that it gives."""
        raise NotImplementedError

    def _item(self, parts: list[_Phrase]) -> JsonDict:
        """Build one item from a line's phrases, or raise `ValueError`."""
        raise NotImplementedError

    def _read_words(self, text: str, line: str) -> JsonDict:
        try:
            return self._item(list(self._parts(text.translate(_SIGNS))))
        except ValueError:
            raise refuse(self.unreadable, given=line) from None

    @cached_property
    def _meanings(self) -> dict[Words, JsonDict]:
        found: dict[Words, JsonDict] = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                found = {_words(text): meaning for text, meaning in self._phrases()} | found
        return found

    def _parts(self, text: str) -> Iterator[_Phrase]:
        if len(text) > _LONGEST_LINE or not _PLAIN.fullmatch(text):
            raise ValueError
        pieces = _PIECE.split(text)
        for mark, between in zip(["", *pieces[1::2]], pieces[::2], strict=True):
            if re.search(r"\+|(?<!\w)-|-(?!\w)", between):  # a sign that has no figure
                raise ValueError
            figure, words = "".join(mark.strip(",:").split()), _words(between)
            if figure and not words:
                yield _Phrase(figure, None)
            while words:
                known = (size for size in range(len(words), 0, -1) if words[:size] in self._meanings)
                if not (size := next(known, 0)):
                    raise ValueError
                yield _Phrase(figure, self._meanings[words[:size]])
                figure, words = "", words[size:]


def _merge_fields(item: JsonDict, fields: JsonDict) -> None:
    for name, value in fields.items():
        if name in item and not isinstance(value, list):
            raise ValueError
        item[name] = item.get(name, []) + value if isinstance(value, list) else value


def _count_icon(item: JsonDict, name: str, figure: str) -> None:
    """Add an icon to an item. With no figure it counts as one, and it may be repeated as on the card."""
    if figure.startswith("-"):
        raise ValueError
    item[name] = item.get(name, 0) + int(figure or 1)


def _icon_phrases(*names: str) -> Iterator[tuple[str, JsonDict]]:
    for name in names:
        yield from ((wording.face_text(Face.model_validate({name: count})), {"icon": name}) for count in (1, 2))


class _Effects(_Phrases):
    """A cell of effects. It also reads YAML, and writes that in the rare case where words would not read back."""

    def _text(self, item: JsonDict) -> str:
        raise NotImplementedError

    def read_line(self, line: str) -> Any:
        return super().read_line(line) if _AS_YAML.search(line) else self._read_words(line, line)

    def write_line(self, item: Any) -> str:
        with suppress(InvalidInput, ValueError):
            if self.read_line(text := self._text(item)) == item:
                return text
        return super().write_line(item)


class BonusesCell(_Effects):
    unreadable = "cell_bonus"

    def _text(self, item: JsonDict) -> str:
        return wording.bonus_text(Bonus.model_validate(item))

    def _phrases(self) -> Iterator[tuple[str, JsonDict]]:
        gains: list[JsonDict] = [{"do": do} for do, (needed, _may) in BONUS_FIELDS.items() if needed == ("by",)]
        gains += [{"do": "attribute", "attribute": attribute} for attribute in ATTRIBUTES]
        gains += [{"do": "die", "die": colour} for colour in COLOURS]
        yield from ((self._text(gain | {"by": by}), gain) for gain in gains for by in (1, 2))
        fixed: list[JsonDict] = [
            {"do": "criticals"},
            *({"do": "immune", "to": to} for to in (*CONDITIONS, *DAMAGE_TYPES, "falls")),
        ]
        yield from ((self._text(gain), gain) for gain in fixed)
        yield from ((colour_name(colour), {"do": "die", "die": colour}) for colour in COLOURS)
        yield from ((weapon_class_name(each), {"weapons": [each]}) for each in WEAPON_CLASSES)
        yield from ((damage_type_name(each), {"against": [each]}) for each in DAMAGE_TYPES)
        limits: list[tuple[str, JsonDict]] = [("health", {"reach": reach}) for reach in ("aura", "faction")]
        limits += [("damage", {"weapons": [each]}) for each in WEAPON_CLASSES]
        limits += [("armor", {"against": [each]}) for each in DAMAGE_TYPES]
        for do, limit in limits:
            yield _added_words(self._text({"do": do, "by": 1} | limit), self._text({"do": do, "by": 1})), limit
        yield "faction", {"reach": "faction"}

    def _item(self, parts: list[_Phrase]) -> JsonDict:
        item: JsonDict = {}
        for figure, meaning in parts:
            if figure[:1].isdecimal():  # “Strength 7” may be a new value
                raise ValueError
            _merge_fields(item, (meaning or {}) | ({"by": int(figure)} if figure else {}))
        if "do" not in item:
            raise ValueError
        needed, allowed = BONUS_FIELDS[item["do"]]
        if not set(needed) <= item.keys() <= {"do", "reach", *needed, *allowed}:
            raise ValueError
        return item


class SpecialsCell(_Effects):
    unreadable = "cell_special"

    def _text(self, item: JsonDict) -> str:
        return wording.special_text(Special.model_validate(item))

    def _phrases(self) -> Iterator[tuple[str, JsonDict]]:
        yield from _icon_phrases(*_ICONS)
        for do in ("damage", "armor_reduction"):
            yield from ((text, {"do": do}) for text, _icon in _icon_phrases(do))
        yield from ((condition_name(each), {"do": "condition", "condition": each}) for each in CONDITIONS)
        any_hit = _added_words(self._text({"do": "damage", "by": 1}), wording.face_text(Face(damage=1)))
        yield any_hit, {}
        yield _added_words(self._text({"do": "ignore_armor"}), any_hit), {"do": "ignore_armor"}

    def _item(self, parts: list[_Phrase]) -> JsonDict:
        item: JsonDict = {}
        for figure, meaning in parts:
            if meaning is None:
                raise ValueError
            if "icon" in meaning:
                _count_icon(item, meaning["icon"], figure)
            else:
                _merge_fields(item, meaning | ({"by": int(figure)} if figure else {}))
        if "do" not in item or ("by" in item) != (item["do"] in ("damage", "armor_reduction")):
            raise ValueError
        return item


class FacesCell(_Phrases):
    """A cell of die faces. A face's count is in brackets, since “2 × 1” could be read either way round."""

    most = 20
    unreadable = "cell_face"

    def read_line(self, line: str) -> JsonDict:
        if count := _COUNT.search(line):
            return self._read_words(line[: count.start()], line) | {"count": int(count[1] or count[2])}
        return self._read_words(line, line)

    def write_line(self, item: Any) -> str:
        face = Face.model_validate(item)
        return wording.face_text(face) + f" (×{face.count})" * (face.count > 1)

    def _phrases(self) -> Iterator[tuple[str, JsonDict]]:
        yield from _icon_phrases("damage", "armor_reduction", *_ICONS)
        flags: list[JsonDict] = [{}, {"x": True}, {"critical": True}, {"action_point": True}]
        yield from ((wording.face_text(Face.model_validate(flag)), flag) for flag in flags)

    def _item(self, parts: list[_Phrase]) -> JsonDict:
        item: JsonDict = {}
        for figure, meaning in parts:
            if meaning and "icon" in meaning:
                _count_icon(item, meaning["icon"], figure)
                continue
            if figure.startswith("+"):
                raise ValueError
            if figure:
                _merge_fields(item, {"minus" if figure.startswith("-") else "number": abs(int(figure))})
            _merge_fields(item, meaning or {})
        if not parts or (item and _Phrase("", {}) in parts):  # blank, and yet marked
            raise ValueError
        return item
