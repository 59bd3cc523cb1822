"""Whatever is written reads back the same."""

import random

import pytest
from django.utils import translation

from packs.names import Suggester, fold
from packs.publish import candidate_of
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import CARD_FIELDS, resolve_warband
from skirmish.warbands.schemas import WarbandRequest
from skirmish.warbands.store import WarbandSnapshot
from skirmish.warbands.text.read import read_with_catalogue
from skirmish.warbands.text.write import write_warband
from skirmish.wording.faults import UNIT_MESSAGES, WARBAND_MESSAGES

AWKWARD = [
    *("a, b", "a; b", "a + b", "a", "b", "A with B", "b (a)", "(c)", "+", "!!!", "水", "a [12 caps]", "b: 12", "x3"),
    *("3", "3x", "3× a", "a x3", "2 b", "1. One", "- dash", "-glued", "> quote", "**bold**", "`tick`", "||no||", "# h"),
    *("=== T ===", "Heroic", "Weapon: a", "Budget: 9", "Unité : b", "Pack: a", "a\xa0 z", "zero\u200bwidth", "[1]"),
    *("<b>é</b>", "%(x)s", "Bosun", "Gus (Bosun)", "a)", "((", "👩‍🚀", "é" * 60, "500 caps", "---", "a = b", "//x"),
]


def awkward_pack(rng):
    """`frontier` under other names, which its kinds share."""
    document = (
        PackRepository().require(SkirmishCatalogue, "frontier").pack.model_dump(mode="json", exclude_defaults=True)
    )
    for kind in ("factions", "units", "weapons", "armors", "power_armors", "mods", "items", "leaders"):
        slugs = {fold(entry["slug"]) for entry in document[kind]}
        names = {fold(name): name for name in rng.sample(AWKWARD, len(AWKWARD)) if fold(name) not in slugs}
        for entry, name in zip(document[kind], names.values(), strict=False):
            entry["name"] = rng.choice((name, {"en": name, "fr": entry["slug"]}, {"en": entry["slug"], "fr": name}))
    return candidate_of(document | {"name": rng.choice(AWKWARD)}).catalogue


def any_warband(rng, catalogue):
    def pick(kind, chance=1.0):
        return rng.choice(list(catalogue.entries(kind))) if rng.random() < chance else None

    def label():
        return rng.choice((None, "Gus", rng.choice(AWKWARD), " ".join(rng.sample(AWKWARD, 2))[:60]))

    def unit():
        slug = pick("units")
        weapons = [*catalogue.units[slug].weapons, pick("weapons"), pick("weapons")]
        return {name: pick(kind, 0.3) for name, kind in CARD_FIELDS.items()} | {
            "unit": slug,
            "nickname": label(),
            "models": rng.choice((1, 1, 3, 12)),
            "heroic": rng.random() < 0.3,
            "weapons": [{"card": card, "mod": pick("mods", 0.4)} for card in rng.choices(weapons, k=rng.randint(0, 3))],
            "items": [pick("items") for _ in range(rng.randint(0, 2))],
        }

    given = {
        "name": label(),
        "budget": rng.choice((0, 1, 500, 99_999)),
        "units": [unit() for _ in range(rng.randint(1, 5))],
    }
    return resolve_warband(WarbandRequest.model_validate(given), catalogue)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("seed", range(4))
def test_any_warband_reads_back_the_same(db, seed, language):
    rng = random.Random(f"{seed} {language}")
    catalogue = awkward_pack(rng) if seed else PackRepository().require(SkirmishCatalogue, "frontier")
    for _ in range(25):
        lineup = any_warband(rng, catalogue)
        with translation.override(language):
            text = write_warband(lineup)
        read = read_with_catalogue(text, catalogue, Suggester())
        assert WarbandSnapshot.of(read.lineup) == WarbandSnapshot.of(lineup), text
        assert {fault.code for _line, fault in read.errors + read.warnings} <= {*UNIT_MESSAGES, *WARBAND_MESSAGES}, text
