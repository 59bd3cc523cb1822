"""A form warns of an effect that can never do anything, and of no other."""

import pytest
from django.utils import translation

from rules.catalogue import Catalogue
from rules.cells import Effects
from rules.forms.entry import HeroForm
from rules.mentions import effects_by_entry
from tests.conftest import read_pack
from tests.packs.samples import read
from tests.rules.arena import catalogue_of

ENTRIES = {
    "item": ("items", {}),
    "attack": ("skills", {"type": "plain", "category": "physical", "power": 80, "uses": 5, "tags": ["blade"]}),
    "fixed": ("skills", {"type": "plain", "category": "physical", "damage": 80, "uses": 5, "strikes": [2, 3]}),
    "trick": ("skills", {"type": "plain", "category": "effect", "uses": 5}),
    "buff": ("buffs", {"turns": 2}),
    "endless": ("buffs", {}),
}
IMMUNE, HEAL = "do: immune, to: attacks", "do: heal, percent: 9"
WATER = "only_if: {skill_type: water}"


def warnings_of(catalogue, kind, slug):
    with translation.override("en"):
        form = HeroForm(catalogue, kind, slug, HeroForm.stored_values(catalogue, kind, slug))
        assert form.fields_in_error() == []
        return form.warnings()


@pytest.mark.parametrize(
    ("entry", "effects", "reason"),
    [
        ("item", f"when: struck, {HEAL}, {WATER}; {IMMUNE}, {WATER}", "immunity stops"),
        ("item", f"when: struck, {HEAL}; {IMMUNE}, {WATER}", None),
        ("item", f"when: struck, {HEAL}; {IMMUNE}, only_if: {{category: [physical, special]}}", "immunity stops"),
        ("item", f"when: struck, {HEAL}, only_if: {{hp_at_most: 50}}; {IMMUNE}, only_if: {{hp_at_most: 50}}", None),
        ("buff", f"when: struck, {HEAL}; {IMMUNE}", "immunity stops"),
        ("buff", f"when: struck, {HEAL}; {IMMUNE}; when: hp_lost, do: buff, buff: novelty", None),
        ("item", f"do: scale_taken, percent: 50; {IMMUNE}", "immunity stops"),
        ("item", f"when: absorb, {HEAL}", "needs an immunity"),
        ("item", f"when: absorb, {HEAL}, only_if: {{skill_type: iron}}; {IMMUNE}, {WATER}", "needs an immunity"),
        ("endless", f"when: expire, {HEAL}", "never runs out"),
        ("item", "do: endure, only_if: {hp_at_least: 51, hp_at_most: 50}", "that high"),
        ("item", "do: endure, only_if: {foe_hp_at_least: 50, foe_hp_at_most: 50}", None),
        ("item", "do: endure, only_if: {buff: seeded, not_buff: [seeded, winded]}", "refuses all"),
        ("item", "do: endure, only_if: {buff: [seeded, winded], not_buff: seeded}", None),
        ("item", "do: endure, only_if: {type: iron, not_type: iron}", "refuses all"),
        ("item", f"when: struck, {HEAL}, only_if: {{category: effect}}", "needs an attack"),
        ("item", "do: immune, to: effect_skills, only_if: {category: special}", "needs an effect skill"),
        ("item", f"when: turn_end, {HEAL}, only_if: {{hp_at_least: 100}}", "nothing to heal"),
        ("item", "when: use, do: cure, only_if: {status: none}", "nothing to cure"),
        ("item", "when: use, do: status, status: burn, target: foe, only_if: {foe_status: poison}", "gain another"),
        ("item", "when: use, do: remove_item, target: foe, only_if: {foe_hp_at_most: 0}", "is down"),
        ("item", "when: use, do: hazard, hazard: mines, only_if: {foe_hp_at_most: 0}", None),
        ("attack", f"when: use, {HEAL}, {WATER}", "rule out"),
        ("attack", f"when: use, {HEAL}, only_if: {{category: special}}", "rule out"),
        ("attack", f"when: use, {HEAL}, only_if: {{tag: sound}}", "rule out"),
        ("attack", f"when: use, {HEAL}, only_if: {{power_at_most: 79}}", "rule out"),
        ("attack", f"when: use, {HEAL}, only_if: {{power_at_most: 80, tag: blade, skill_type: plain}}", None),
        ("fixed", f"when: use, {HEAL}, only_if: {{power_at_most: 999}}", "rule out"),
        ("fixed", "do: scale_dealt, percent: 150", "fixed damage"),
        ("fixed", "when: use, do: drain, percent: 50; do: most_strikes", None),
        ("attack", "do: most_strikes", "same number"),
        ("attack", f"do: scale_chance, percent: 200; when: use, {HEAL}", "left to chance"),
        ("attack", f"when: use, {HEAL}; when: before_use, do: cancel", "always cancelled"),
        ("attack", f"when: use, {HEAL}; when: before_use, do: cancel, chance: 99", None),
        ("trick", "when: use, do: drain, percent: 50", "no strike"),
        ("trick", "when: use, do: recoil, percent: 50", "no strike"),
        ("trick", "do: scale_dealt, percent: 50", "no strike"),
    ],
)
def test_the_first_effect(entry, effects, reason):
    (kind, fields), document = ENTRIES[entry], read_pack("arsenal.yaml")
    document[kind].append({"slug": "novelty", "name": "Novelty", "effects": Effects().read(effects), **fields})
    found = warnings_of(catalogue_of(document), kind, "novelty")
    assert [text.startswith("Effect 1 ") and reason in text for text in found] == [True] * bool(reason), found


def test_no_entry_of_the_starter_or_the_arsenal_has_a_warning():
    for document in (read(Catalogue.default_pack_file.read_bytes()), read_pack("arsenal.yaml")):
        catalogue = catalogue_of(document)
        for kind, entry, _effects in effects_by_entry(catalogue):
            assert warnings_of(catalogue, kind, entry.slug) == [], entry.slug


def test_a_warning_shows_beside_its_effect_and_after_saving(arsenal):
    form = arsenal.form("buffs/blessed/edit")
    assert "never runs out" in form.change({"turns": ""}).text("effects-0-warning")
    assert "Effect 1 does nothing." in form.save().text("messages")
    assert "turns" not in arsenal.entry("buffs", "blessed")
