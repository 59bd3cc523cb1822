import random

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction

from core.faults import InvalidInput
from packs import loading
from packs import publish as publishing
from packs.models import Pack, Publication
from packs.publish import publish
from packs.repository import PackRepository
from packs.write_guard import WriteOutsidePublish
from rules import models
from rules.catalogue import Catalogue
from tests.oracle.random_games import random_pack
from tests.packs.samples import YAML, read, small

pytestmark = pytest.mark.django_db
ENTRIES = (models.Type, models.Trait, models.Skill, models.Hero, models.Item, models.Terrain, models.Hazard)


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_app_config("rules").get_models()}


def ids():
    return {(model, row.slug): row.pk for model in ENTRIES for row in model.objects.filter(pack__slug="small")}


def rows(slug):
    """All that the rows say of a pack, with slugs in place of ids."""

    def table(model, owner):
        columns = [f"{f.name}__slug" if f.is_relation else f.name for f in model._meta.fields]
        found = model.objects.filter(**{f"{owner}__slug": slug})
        return sorted(found.values_list(*(c for c in columns if c not in ("id", "pack__slug"))), key=str)

    owners = {models.Matchup: "defender__pack", models.Passive: "hero__pack", models.LearnedSkill: "hero__pack"}
    return {model: table(model, owner) for model, owner in (dict.fromkeys(ENTRIES, "pack") | owners).items()}


def version(power):
    return small({"skills.0.power": power})


def current_power():
    return PackRepository().find(Catalogue, "small").skills["flame-jet"].power


def test_rows_hold_the_pack():
    publish(small())
    hero = models.Hero.objects.get(pack__slug="small")
    assert (hero.name_fr, hero.type.name_fr, hero.sp_attack) == ("Cœur-de-Braise", "Feu", 70)
    assert hero.passive.effects == [{"do": "endure", "once": True}]
    assert [(row.skill.slug, row.skill.power) for row in hero.learnedskill_set.all()] == [
        ("flame-jet", 90),
        ("splash", None),
    ]
    assert {row.attacker.slug: row.percent for row in hero.type.takes.all()} == {"water": 200, "fire": 50}
    assert hero.pack.item_set.get().only_for == {"types": ["fire"]}
    assert (hero.pack.terrain_set.get().turns, hero.pack.hazard_set.get().max_layers) == (5, 3)
    assert hero.pack.trait_set.get().up == "attack"


def test_after_any_change_the_rows_are_those_of_a_fresh_load_and_keep_their_ids():
    for seed in range(12):
        document, before = random_pack(random.Random(seed)), ids()
        publish(document | {"slug": "small"})
        publish(document | {"slug": f"fresh-{seed}"})
        assert rows("small") == rows(f"fresh-{seed}")
        assert all(before.get(key, pk) == pk for key, pk in ids().items())
        connection.check_constraints()


def test_a_type_in_use_can_be_replaced():
    publish(small())
    before = ids()
    publish(read(YAML.replace("fire", "ember")))
    connection.check_constraints()
    hero = models.Hero.objects.get(pack__slug="small")
    assert (hero.pk, hero.type.slug) == (before[models.Hero, "braise"], "ember")
    assert set(before) ^ set(ids()) == {(models.Type, "fire"), (models.Type, "ember")}


def test_a_pack_can_be_emptied_without_touching_another():
    other = rows("proving-ground")
    publish(small())
    publish(small({kind: [] for kind in ("types", "traits", "skills", "heroes", "items", "terrains", "hazards")}))
    assert not any(rows("small").values())
    assert rows("proving-ground") == other


def test_traits_left_out_are_all_thirty_pairs():
    traits = list(publish(small({"traits": None})).catalogue.traits)
    assert (len(traits), traits[0], traits[7]) == (30, "hp-up-attack-down", "attack-up-sp-attack-down")
    assert models.Trait.objects.filter(pack__slug="small").count() == 30


def test_a_refused_or_unchanged_pack_writes_nothing():
    publish(small())
    before = everything()
    with pytest.raises(InvalidInput):
        publish(small({"name": "Renamed", "hazards.0.max_layers": 9}))
    assert not publish(small()).changed
    assert everything() == before


def test_a_failure_half_way_writes_nothing(monkeypatch):
    before = everything()
    monkeypatch.setattr(publishing, "in_both_languages", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        publish(small())
    assert everything() == before


def test_an_old_revision_stays_readable_and_can_be_made_current_again():
    first = publish(version(10)).catalogue.pinned
    publish(version(20))
    loading.clear_cache()
    assert (PackRepository().find(Catalogue, first).skills["flame-jet"].power, current_power()) == (10, 20)
    assert publish(version(10)).catalogue.pinned == first
    pack = Pack.objects.get(slug="small")
    assert (current_power(), pack.revisions.count(), pack.publications.count()) == (10, 2, 3)


@pytest.mark.parametrize(
    ("history", "power"),
    [
        ([(1, "bundled"), (2, "bundled")], 2),
        ([(1, "bundled"), (9, "file"), (2, "bundled")], 9),
        ([(9, "file"), (1, "bundled")], 9),
        ([(1, "bundled"), (9, "file"), (1, "file"), (2, "bundled")], 2),
        ([(1, "bundled"), (2, "bundled"), (1, "file"), (2, "bundled")], 1),
    ],
    ids=["unedited", "edited", "loaded first", "edit undone", "held back"],
)
def test_a_release_updates_a_bundled_pack_only_if_it_is_unedited(history, power):
    for number, origin in history:
        publish(version(number), Publication.Origin(origin))
    assert current_power() == power


WRITES = {
    "save": lambda hero: hero.save(),
    "save using": lambda hero: hero.save(using="default"),
    "delete": lambda hero: hero.delete(),
    "create": lambda hero: Pack.objects.create(slug="new"),
    "update": lambda hero: models.Hero.objects.update(hp=1),
    "update using": lambda hero: models.Hero.objects.using("default").update(hp=1),
    "bulk update": lambda hero: models.Hero.objects.bulk_update([hero], ["hp"]),
    "related update": lambda hero: hero.pack.revisions.update(chunk_ids=[]),
    "related delete": lambda hero: hero.pack.item_set.all().delete(),
    "related create": lambda hero: hero.pack.trait_set.create(slug="new", position=0),
    "unlearn": lambda hero: hero.skills.clear(),
    "learn": lambda hero: hero.skills.add(*hero.pack.skill_set.all(), through_defaults={"position": 0}),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_only_publish_writes_rows(write):
    hero = models.Hero.objects.get(pack__slug="proving-ground", slug="braise")
    with pytest.raises(WriteOutsidePublish), transaction.atomic():
        write(hero)


def test_a_pack_at_the_limits_is_written_in_batches(django_assert_max_num_queries):
    document = small({"items": []})
    skill, hero = document["skills"][0], document["heroes"][0]
    document["skills"] = [skill | {"slug": f"s{i}", "name": f"Skill {i}"} for i in range(10_000)]
    document["heroes"] = [hero | {"slug": f"h{i}", "name": f"Hero {i}", "skills": [f"s{i}"]} for i in range(5000)]
    with django_assert_max_num_queries(600):
        publish(document)
    assert models.LearnedSkill.objects.filter(hero__pack__slug="small").count() == 5000


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
