"""Repairing the sets that a patch breaks, and saying what each one loses."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from core.faults import Fault, InvalidInput
from core.pages.codes import code_for
from core.schemas import JsonDict
from core.wording.names import name_of
from packs.catalogue import AnyCatalogue, by_slug
from packs.publish import Candidate, candidate_of
from rules.catalogue import Catalogue
from rules.engine.builds import may_hold
from rules.engine.entries import HeroSet, PackHero
from rules.wording.sets import set_title

_KINDS = {"item": "items", "trait": "traits", "skills": "skills"}  # by the field of a set that names one
_REPAIRABLE = ("unknown", "item_restricted", "skill_not_learned")
_MOST_CHECKS = 8  # a check stops at unknown names, and on a very large pack at its first faults
_MOST_NAMED = 100
_GONE = gettext_noop("It loses %(entry)s, which is no longer in the pack.")
_RESTRICTED = gettext_noop("It loses %(entry)s, which this hero may no longer hold.")
_FORGOTTEN = gettext_noop("It loses %(entry)s, which this hero no longer learns.")


class Loss(NamedTuple):
    kind: str
    slug: str
    sentence: str  # not yet translated


class BreaksSets(Exception):
    """An edit breaks sets, and its author has not yet agreed to their repair."""

    def __init__(self, repairs: list[str]) -> None:
        self.repairs = repairs
        self.code = code_for(*repairs)  # sent back to agree to these repairs, and to no others


def sets_using(catalogue: AnyCatalogue, kind: str, slug: str) -> list[tuple[PackHero, HeroSet]]:
    if not isinstance(catalogue, Catalogue) or kind not in _KINDS.values():
        return []
    return [(hero, each) for hero in catalogue.pack.heroes for each in hero.sets if (kind, slug) in _mentions(each)]


def repaired(
    document: Any, *earlier: AnyCatalogue, check: Callable[[Any], Candidate[Any]] = candidate_of
) -> Candidate[Any]:
    """Check a patched document, taking out of its sets, in place, whatever the patch has made illegal.

    Only what a set already had in an `earlier` revision is taken out. Any other fault raises `InvalidInput`.
    """
    known = [each for each in earlier if isinstance(each, Catalogue)]
    for _attempt in range(_MOST_CHECKS):
        try:
            return check(document)
        except InvalidInput as error:
            paths = {fault.path for fault in error.faults if _is_from_the_patch(fault, document, known)}
            if not paths:
                raise
        for *parents, last in sorted(paths, reverse=True):  # a list's last places first, so that the others hold
            del _value_at(document, parents)[last]
    return check(document)


def undo_repairs(document: JsonDict, old: AnyCatalogue, new: AnyCatalogue) -> None:
    """In `document`, a copy of `new`, put back as `old` has them the sets that differ only by their repair."""
    heroes = {hero["slug"]: hero for hero in document.get("heroes", ())}
    for hero, was, now, losses in _repaired_sets(old, new):
        if now == _without(was, losses):
            whole = was.model_dump(mode="json", exclude_defaults=True)
            sets = heroes[hero.slug]["sets"]
            sets[:] = [whole if each["slug"] == was.slug else each for each in sets]


def repairs(old: AnyCatalogue, new: AnyCatalogue) -> list[str]:
    """Name each set that the patch from `old` to `new` broke, with what it lost and why."""
    found, lines = list(_repaired_sets(old, new)), []
    for hero, _was, now, losses in found[:_MOST_NAMED]:
        lines.append(_repair_line(set_title(hero, now), losses, old))
    if more := len(found) - len(lines):
        lines.append(ngettext("%(count)s more set", "%(count)s more sets", more) % {"count": more})
    return lines


def copy_sets(original: PackHero, copy: JsonDict, catalogue: Catalogue) -> list[str]:
    """Give a new hero's entry the sets of the hero that it duplicates. Name those that lose a part on the way."""
    hero = original.model_copy(update={key: copy.get(key, ()) for key in ("slug", "type", "skills")})
    copy["sets"], lines = [], []
    for each in original.sets:
        losses = list(_losses(each, hero, catalogue))
        copy["sets"].append(_without(each, losses).model_dump(mode="json", exclude_defaults=True))
        lines += [_repair_line(name_of(each), losses, catalogue)] if losses else []
    return lines


def _repair_line(title: str, losses: list[Loss], catalogue: AnyCatalogue) -> str:
    why = (_(loss.sentence) % {"entry": name_of(catalogue.entries(loss.kind)[loss.slug])} for loss in losses)
    return _("%(set)s: %(repair)s") % {"set": title, "repair": " ".join(why)}


def _mentions(given: HeroSet) -> list[tuple[str, str]]:
    named = [("items", given.item), ("traits", given.trait), *(("skills", slug) for slug in given.skills)]
    return [(kind, slug) for kind, slug in named if isinstance(slug, str)]


def _is_from_the_patch(fault: Fault, document: Any, earlier: Sequence[Catalogue]) -> bool:
    match fault.path:
        case ("heroes", int(place), "sets", int(index), str(field), *_) if fault.code in _REPAIRABLE:
            hero, name = document["heroes"][place], _value_at(document, fault.path)
            kind, slug = _KINDS[field], hero["sets"][index].get("slug")
            return any(
                each.slug == slug and (kind, old.indexes[kind].find(name)) in _mentions(each)
                for old in earlier
                if (was := old.heroes.get(str(hero.get("slug"))))
                for each in was.sets
            )
    return False


def _value_at(document: Any, path: Sequence[str | int]) -> Any:
    for step in path:
        document = document[step]
    return document


def _repaired_sets(old: AnyCatalogue, new: AnyCatalogue) -> Iterator[tuple[PackHero, HeroSet, HeroSet, list[Loss]]]:
    """Yield the hero, the set before and after, and its losses. A part that the author replaced is no loss."""
    if not (isinstance(old, Catalogue) and isinstance(new, Catalogue)):
        return
    for hero in new.pack.heroes:
        before = by_slug(old.heroes[hero.slug].sets) if hero.slug in old.heroes else {}
        for now in hero.sets:
            if (was := before.get(now.slug, now)) == now:
                continue
            kinds_before, kinds_now = ([kind for kind, _slug in _mentions(each)] for each in (was, now))
            shorter = {kind for kind in kinds_before if kinds_now.count(kind) < kinds_before.count(kind)}
            if losses := [loss for loss in _losses(was, hero, new) if loss.kind in shorter]:
                yield hero, was, now, losses


def _losses(given: HeroSet, hero: PackHero, catalogue: Catalogue) -> Iterator[Loss]:
    for kind, slug in _mentions(given):
        if slug not in catalogue.entries(kind):
            yield Loss(kind, slug, _GONE)
        elif kind == "items" and not may_hold(hero, catalogue.items[slug]):
            yield Loss(kind, slug, _RESTRICTED)
        elif kind == "skills" and slug not in hero.skills:
            yield Loss(kind, slug, _FORGOTTEN)


def _without(given: HeroSet, losses: list[Loss]) -> HeroSet:
    lost = {(loss.kind, loss.slug) for loss in losses}
    emptied = {field: None for field in ("item", "trait") if (_KINDS[field], getattr(given, field)) in lost}
    skills = tuple(slug for slug in given.skills if ("skills", slug) not in lost)
    return given.model_copy(update={**emptied, "skills": skills})
