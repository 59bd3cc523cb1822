"""What the stage shows of the last turn, and a skill's words on its button. Of 200 HP, Hit takes 50."""

import pytest

from battles.skill_text import skill_text
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.labels import effects_text
from tests.battles.ground import hero
from tests.battles.table import FAST, SLOW, SPARE, on_ground, opened
from tests.rules.arena import on

pytestmark = pytest.mark.django_db


def test_the_last_turn_is_told_action_by_action_and_a_switch_is_one():
    page = opened(ours=[SLOW, SPARE], choices=[(5, 0)])
    assert [(action.side, [line.kind for line in action.lines]) for action in page["actions"]] == [
        (0, ["leave", "enter"]),
        (1, ["use", "strike"]),
    ]
    assert [page.attributes[f"pose-{side}-1"]["class"] for side in (0, 1)] == ["pose enters is-hit", "pose acts"]


def test_a_hero_shows_the_hp_that_it_lost_and_regained_but_not_what_its_shield_took():
    shielded = hero(on("enter", "shield", amount=20), on("turn_end", "heal", amount=5), speed=1)
    page = on_ground(hero(), shielded, [(0, 2)])
    assert (page.text("change-0-1"), page.text("change-1-1"), page.text("hp-1")) == ("", "−30 +5", "175/200 HP")


def test_a_replacement_does_not_show_the_damage_of_the_hero_that_fell():
    page = opened(ours=[FAST], theirs=[SLOW | {"skills": ["jab"]}] * 2, choices=[(0, 0)] * 5)
    assert page.text("change-1-6") == ""


def test_a_long_description_is_shortened_to_whole_sentences_and_a_guard_to_what_its_buff_does():
    catalogue = PackRepository().require(Catalogue, "starter")
    texts = {slug: skill_text(skill, catalogue) for slug, skill in catalogue.skills.items()}
    shortened = [text for text in texts.values() if text.gist]
    assert all(text.gist.endswith(".") and len(text.gist) < len(text.whole) for text in shortened)
    assert all(text.whole.startswith(text.gist) for text in shortened if not text.buff)
    guard = next(text for text in shortened if text.buff == catalogue.buffs["shuttered"].name.en)
    assert effects_text(catalogue.buffs["shuttered"], catalogue).startswith(guard.gist)
