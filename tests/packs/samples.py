"""A small legal pack to spoil, and ways to read what is said of it."""

import json

import pytest

from core.faults import InvalidInput
from core.wording.faults import fault_message
from packs.canonical import canonical_text, revision_of
from packs.check import check_pack
from packs.files import PackFile

STATS = {"hp": 100, "attack": 90, "defense": 80, "sp_attack": 70, "sp_defense": 60, "speed": 50}
YAML = """\
format: 1
game: heroes
slug: small
name: {en: Small, fr: Petit}
types:
  - slug: fire
    name: {en: Fire, fr: Feu}
    color: "#d9480f"
    takes: {water: 2, fire: 0.5}
  - {slug: water, name: Water}
traits:
  - {slug: bold, name: Bold, up: attack, down: speed}
skills:
  - slug: flame-jet
    name: {en: Flame Jet, fr: Épée de feu}
    type: fire
    category: special
    power: 90
    uses: 10
  - {slug: splash, name: Splash, type: water, category: effect, uses: 5}
heroes:
  - slug: braise
    name: Cœur-de-Braise
    type: fire
    stats: {hp: 100, attack: 90, defense: 80, sp_attack: 70, sp_defense: 60, speed: 50}
    passive:
      name: Ember
      effects:
        - {do: endure, once: true}
    skills: [flame-jet, splash]
items:
  - {slug: coal, name: Coal, only_for: {types: [fire]}, effects: [{do: scale_dealt, percent: 120}]}
terrains:
  - {slug: bloom, name: Bloom, turns: 5, effects: [{when: turn_end, do: heal, percent: 6}]}
hazards:
  - {slug: mines, name: Mines, max_layers: 3, effects: [{when: enter, do: hurt, percent: 8}]}
"""


def read(content, name="pack.yaml"):
    return PackFile(name, content.encode() if isinstance(content, str) else content).read()


def small(changes=None):
    return changed(read(YAML), changes)


def changed(document, changes):
    """With a new value at each dotted path."""
    for path, value in (changes or {}).items():
        *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
        place = document
        for part in parents:
            place = place[part]
        place[last] = value
    return document


def as_json(document):
    return json.dumps(document, ensure_ascii=False, indent=2)


def revision(document):
    return revision_of(canonical_text(check_pack(document)))


def faults(document):
    with pytest.raises(InvalidInput) as refusal:
        check_pack(document)
    assert all(fault.code != "invalid" and fault_message(fault) for fault in refusal.value.faults)
    return refusal.value.faults


def codes(document):
    return sorted((fault.dotted_path, fault.code) for fault in faults(document))


def placed(content, name="pack.yaml"):
    file = PackFile(name, content.encode() if isinstance(content, str) else content)
    with pytest.raises(InvalidInput) as refusal:
        check_pack(file.read())
    return file.place(refusal.value.faults)


def with_sets():
    """Ada has two sets, and Bo none. Only a fire hero may hold the Torch, and only Bo the Crown."""

    def named(name, **fields):
        return {"slug": name.lower(), "name": name, **fields}

    def hero(name, kind, skills, **more):
        stats = dict.fromkeys(("hp", "attack", "defense", "sp_attack", "sp_defense", "speed"), 100)
        return named(name, type=kind, stats=stats, passive={"name": "Calm"}, skills=skills, **more)

    quick = named("Quick", description="Goes first.", item="torch", trait="swift", points={"speed": 30})
    quick |= {"name": {"en": "Quick", "fr": "Vif"}, "skills": ["jab", "ram"]}
    slow = named("Slow", points={"hp": 20}, skills=["ram"])
    return named(
        "League",
        format=1,
        game="heroes",
        types=[named("Fire"), named("Water")],
        traits=[named("Swift", up="speed", down="attack"), named("Bold", up="defense", down="attack")],
        skills=[named(name, type="fire", category="physical", power=50, uses=9) for name in ("Jab", "Ram", "Zap")],
        heroes=[hero("Ada", "fire", ["jab", "ram"], sets=[quick, slow]), hero("Bo", "water", ["ram", "zap"])],
        items=[
            named("Torch", only_for={"types": ["fire"]}),
            named("Apron"),
            named("Crown", only_for={"heroes": ["bo"]}),
        ],
    )
