"""Random legal packs, full of what a spreadsheet or YAML would take for something else."""

import random

from packs.names import fold
from packs.publish import candidate_of
from rules.catalogue import KINDS
from tests.oracle.random_games import random_pack

NAMES = (
    *("=1+1", "+2 Atk", "-3", "@home", "'=x", "'tis", '="4"', "=", "-", "—", "/", "∅", "#N/A", "#REF!", "?", "*"),
    *("Salt, pepper", "a; b", "x | y", "up / down", "in/out", '"Quoted"', 'a "b', "key: value", "[list]", "{map}"),
    *("007", "12", "1,5", "1e3", "2-5", "1/2", "50%", "2026-01-01", "TRUE", "no", "n/a", "~", "None", "sep=;"),
    *("_x0041_", "_x000A_", "_x005F_", "<b>&amp;", "two  spaces", "no\xa0break", "Cœur d’été", "火", "🔥"),
    *("Name", "Type", "Slug", "Total", "Moyenne", "HP", "Defender", "\ufeffmark", "\ue000"),
)
DESCRIPTIONS = (*NAMES, "one\ntwo", "one\n\n  two\t2", "do: heal", "- a\n- b", "a \nb", "word " * 999 + "end")
SLUGS = ("null", "na", "n-a", "true", "off", "0", "010", "1e5", "3-4", "0x1f", "nan", "name", "x", "2026-02-02")
SLUGS += ("123456789012345678901234567890", "total", "type")


def awkward_pack(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    if rng.random() < 0.2:
        pack["traits"] = rng.choice((None, []))
    languages = rng.choice((0, 0.3, 1))
    for kind in KINDS:
        entries = pack.get(kind) or []
        slugs = {entry["slug"]: slug for entry in entries if rng.random() < 0.5 for slug in [rng.choice(SLUGS)]}
        _rename(pack, {old: new for new, old in {new: old for old, new in slugs.items()}.items()})
        taken = {fold(entry["slug"]) for entry in entries}
        free = list({fold(name): name for name in rng.sample(NAMES, len(NAMES)) if fold(name) not in taken}.values())
        for entry in entries:
            give_words(rng, entry, free, languages)
    for holder in (pack, *(hero["passive"] for hero in pack["heroes"])):
        give_words(rng, holder, rng.sample(NAMES, 2), languages)
    pack["slug"] = rng.choice(SLUGS)
    _add_rare_fields(rng, pack)
    return candidate_of(pack).catalogue


def give_words(rng, entry, names, languages):
    entry["name"] = {"en": names.pop(), "fr": names.pop()} if rng.random() < languages else names.pop()
    if rng.random() < 0.6:
        en, fr = (rng.choice(DESCRIPTIONS) if rng.random() < 0.7 else "" for _ in range(2))
        entry["description"] = {"en": en, "fr": fr} if rng.random() < languages else en


def _rename(value, slugs):
    """In place. The slugs of a random pack are words that stand for nothing else in it."""
    for key, part in list(value.items() if isinstance(value, dict) else enumerate(value)):
        if isinstance(part, dict | list):
            _rename(part, slugs)
        elif part in slugs:
            value[key] = slugs[part]
        if key in slugs:
            value[slugs[key]] = value.pop(key)


def _add_rare_fields(rng, pack):
    for entry in pack["types"]:
        entry["color"] = rng.choice((None, "#123", "#000000", "#1e5e10"))
    for entry in (*pack["types"], *pack["heroes"], *pack["items"], *pack.get("buffs", ())):
        entry["icon"] = (None, "flame", "snowflake-1")[len(entry["slug"]) % 3]
    for skill in pack["skills"]:
        skill["tags"] = rng.sample(SLUGS, rng.randint(0, 2))
    for hero in pack["heroes"]:
        hero["image"] = rng.choice((None, "https://example.org/a.png?b=1,2;c"))
        hero["skills"] = hero["skills"][: rng.randint(0, 6)]
    holders = [*pack["skills"], *pack["items"], *pack["terrains"], *(hero["passive"] for hero in pack["heroes"])]
    for holder in holders:
        holder["unmodelled"] = rng.random() < 0.2
        for effect in holder.get("effects", ()):
            if rng.random() < 0.1:
                effect["only_if"] = rng.choice(({}, {"type": []}, {"status": [], "terrain": []}, {"type": None}))
            elif "tag" in effect.get("only_if", ()):
                effect["only_if"]["tag"] = rng.sample(SLUGS, rng.randint(1, 2))
    rng.choice(pack["items"])["only_for"] = rng.choice(({}, {"types": []}, {"heroes": [pack["heroes"][0]["slug"]]}))
