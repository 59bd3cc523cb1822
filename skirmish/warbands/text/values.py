"""Read the parts of a line. A name may hold any sign, so the pack's names decide where each part ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from packs.names import Lookup
from skirmish.engine.entries import Kind
from teambuilder.common.text import DASHES, last_positions

_FIGURE = r"[0-9]{1,3}(?:[ ,.'’][0-9]{3}){1,2}|[0-9]{1,9}"
_CAPS = r"(?:capsules?|caps?|points?|pts?|c)\.?"
_AMOUNT = re.compile(rf"({_FIGURE}) ?(?:{_CAPS})?", re.IGNORECASE)
# A bare number at the end of a line is no cost: it may be a count, or part of a name.
_COST = re.compile(
    rf"\[ ?({_FIGURE}) ?(?:{_CAPS})? ?\]$|\( ?({_FIGURE}) ?(?:{_CAPS})? ?\)$"
    rf"|(?: [{DASHES}]|[:=,·|]) ?({_FIGURE}) ?(?:{_CAPS})?$|(?<= )([0-9]{{1,9}}) ?{_CAPS}$",
    re.IGNORECASE,
)
_COUNT_FIRST = re.compile(r"(?:([0-9]{1,9}) ?(?:[×✕*]|x\b)|[×✕x] ?([0-9]{1,9})\b) ?", re.IGNORECASE)
_COUNT_LAST = re.compile(
    r"(?:[×✕*]|\bx) ?([0-9]{1,9})$|\b([0-9]{1,9})[×✕x]$|[(\[](?:[×✕x] ?([0-9]{1,9})"
    r"|([0-9]{1,9}) ?(?:[×✕x]|models?|figurines?))[)\]]$",
    re.IGNORECASE,
)
_BARE_COUNT = re.compile(r"([0-9]{1,9})x? ?(?=[^\W0-9])", re.IGNORECASE)
_BEFORE_MOD = re.compile(r"\+| with | avec |\((?=.*\)$)", re.IGNORECASE)
_BETWEEN_CARDS = re.compile("([,;])")
_MAX_SIGNS = 4  # a name with more is found on a line of its own, or by its slug


class CountedName(NamedTuple):
    text: str
    copies: int | None = None
    cost: int | None = None


class UnitHeader(NamedTuple):
    unit: str  # a slug if `is_known`, else as typed
    nickname: str | None
    models: int | None
    cost: int | None
    is_known: bool = True


class CardMention(NamedTuple):
    """A card named on a line, with its count, cost and mods."""

    found: dict[Kind, str]  # by kind, the slug of the card with this name
    typed: CountedName
    mods: tuple[str, ...] = ()  # as typed


def read_amount(text: str) -> int | None:
    found = _AMOUNT.fullmatch(_with_plain_spaces(text))
    return _number(found) if found else None


def read_header(line: str, lookup: Lookup) -> UnitHeader:
    """Read a unit's line, such as “3× Nickname (Unit) [192 caps]”."""
    parses = list(_interpretations(line))
    for text, models, cost in parses:
        if slug := _find_exact("units", text, lookup):
            return UnitHeader(slug, None, models, cost)
    for text, models, cost in reversed(parses):
        for start in last_positions(text, "(") if text.endswith(")") else ():
            for inner in (
                _with_and_without_count(text[start + 1 : -1].strip())
                if models is None
                else [CountedName(text[start + 1 : -1])]
            ):
                if slug := _find_exact("units", inner.text, lookup):
                    count = inner.copies if models is None else models
                    return UnitHeader(slug, text[:start].strip() or None, count, cost)
    for text, models, cost in parses:
        bare = _BARE_COUNT.match(text) if models is None else None
        if bare and (slug := _find_exact("units", text[bare.end() :], lookup)):
            return UnitHeader(slug, None, _number(bare), cost)
    text, models, cost = parses[-1]
    nickname, bracket, unit = text[:-1].rpartition("(") if text.endswith(")") else ("", "", text)
    if not bracket and models is None and (bare := _BARE_COUNT.match(text)):
        return UnitHeader(text[bare.end() :], None, _number(bare), cost, False)
    return UnitHeader(unit.strip() if bracket else text, nickname.strip() or None, models, cost, False)


def most_commas(names: Iterable[str]) -> int:
    """Return the most commas and semicolons that one of the names holds."""
    return min(_MAX_SIGNS, max((len(_BETWEEN_CARDS.findall(name)) for name in names), default=0))


def read_mentions(text: str, kinds: Sequence[Kind], lookup: Lookup, commas: int) -> Iterator[CardMention]:
    """Yield each card of a list such as “Gull Gun + Sextant Sight, 2× Hot Grog”. A name may hold `commas`."""
    whole = _mention(text, kinds, lookup)
    if _is_known(whole, lookup):
        yield whole
        return
    pieces, start = _BETWEEN_CARDS.split(text), 0  # names and their separators, in turn
    while start < len(pieces):
        ends = range(min(len(pieces), start + 2 * commas + 1), start, -2)
        runs = [(end, _mention("".join(pieces[start:end]).strip(), kinds, lookup)) for end in ends]
        end, mention = next((run for run in runs if _is_known(run[1], lookup)), runs[-1])
        if mention.typed.text:
            yield mention
        start = end + 1


def _is_known(mention: CardMention, lookup: Lookup) -> bool:
    return bool(mention.found) and all(lookup.find("mods", mod) for mod in mention.mods)


def _mention(typed: str, kinds: Sequence[Kind], lookup: Lookup) -> CardMention:
    def found(name: str) -> dict[Kind, str]:
        return {kind: slug for kind in kinds if name and (slug := _find_exact(kind, name, lookup))}

    parses = list(_interpretations(typed))
    candidates = [CardMention(found(parse.text), parse) for parse in parses]
    for parse in reversed(parses):
        for sign in list(_BEFORE_MOD.finditer(parse.text))[:_MAX_SIGNS]:
            mod = parse.text[sign.end() : -1 if sign[0] == "(" else None].strip()
            host = parse.text[: sign.start()].strip()
            if host and mod:
                candidates.append(CardMention(found(host), parse._replace(text=host), (mod,)))
    known = next((each for each in candidates if _is_known(each, lookup)), None)
    half_known = (each for each in candidates if each.found or (each.mods and lookup.find("mods", each.mods[0])))
    return known or next(half_known, CardMention({}, parses[-1]))


def _interpretations(line: str) -> Iterator[CountedName]:
    """Yield each way to read a count and a cost off a line, from taking nothing off to taking the most."""
    yield from _with_and_without_count(line)
    if cost := _COST.search(_with_plain_spaces(line)):
        yield from (
            each._replace(cost=_number(cost)) for each in _with_and_without_count(line[: cost.start()].strip(" \xa0\t"))
        )
    elif (count := _COUNT_LAST.search(_with_plain_spaces(line))) and (
        cost := _COST.search(_with_plain_spaces(line[: count.start()]).rstrip())
    ):
        yield CountedName(line[: cost.start()].strip(), _number(count), _number(cost))


def _with_and_without_count(text: str) -> Iterator[CountedName]:
    yield CountedName(text)
    if count := _COUNT_FIRST.match(_with_plain_spaces(text)):
        yield CountedName(text[count.end() :].strip(), _number(count))
    elif count := _COUNT_LAST.search(_with_plain_spaces(text)):
        yield CountedName(text[: count.start()].strip(), _number(count))


def _find_exact(kind: Kind, text: str, lookup: Lookup) -> str | None:
    """Find a name, but not by dropping a nickname: folding would read “!!! (Bosun)” as the unit alone."""
    text = text.strip()
    slug = lookup.find(kind, text)
    is_bracketed = text.endswith(")") and "(" in text[1:]
    return None if slug and is_bracketed and lookup.find(kind, text.rpartition("(")[2][:-1]) == slug else slug


def _with_plain_spaces(text: str) -> str:
    """Replace every kind of whitespace with a space, keeping each position in the text."""
    return re.sub(r"\s", " ", text)


def _number(found: re.Match[str]) -> int:
    return int(re.sub("[^0-9]", "", next(filter(None, found.groups()))))
