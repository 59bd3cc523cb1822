"""Checking, publishing and revising a skirmish pack."""

import pytest
from django.apps import apps

from core.faults import InvalidInput
from core.owners.models import Owner
from core.wording.faults import fault_message
from packs import loading
from packs.canonical import pack_as_dict
from packs.files import precheck_large
from packs.models import Publication, Revision
from packs.publish import publish
from packs.repository import PackRepository
from packs.revise import Conflict, create_pack, revise
from packs.write_guard import WriteOutsidePublish
from skirmish.models import cards
from skirmish.packs.catalogue import SkirmishCatalogue
from tests.packs.samples import codes, faults, revision, small
from tests.packs.skirmish_samples import outpost

pytestmark = pytest.mark.django_db
Origin = Publication.Origin


def refusal_of(action, *arguments):
    with pytest.raises(InvalidInput) as refusal:
        action(*arguments)
    return [(fault.dotted_path, fault.code) for fault in refusal.value.faults]


def row(model, slug):
    return model.objects.get(pack__slug="outpost", slug=slug)


def own_weapons(slug):
    return list(row(cards.Unit, slug).ownweapon_set.values_list("weapon__slug", flat=True))


@pytest.mark.parametrize(
    ("game", "code"), [(None, "missing"), ("chess", "not_a_choice"), (["heroes"], "not_a_choice"), (1, "not_a_choice")]
)
@pytest.mark.parametrize("sample", [small, outpost])
def test_without_a_known_game_there_is_one_fault_which_names_the_games(sample, game, code):
    (fault,) = faults(sample({"game": game, "slug": "Not a slug"}))
    assert (fault.dotted_path, fault.code) == ("game", code)
    assert fault_message(fault).endswith("one of: heroes, skirmish.")


def test_faults_of_shape_reference_and_name_come_together():
    document = outpost({"units.0.faction": "wardns", "weapons.0.damage": 31, "units.1.name": "eclaireuse"})
    assert codes(document) == [
        ("units.0.faction", "unknown"),
        ("units.1.name", "name_clash"),
        ("weapons.0.damage", "too_large"),
    ]


def test_a_name_or_a_default_written_out_makes_no_other_revision():
    spelled_out = outpost({"units.0.faction": "wardens", "weapons.0.shots": 1, "mods.0.fits": ["rifle"]})
    assert revision(spelled_out) == revision(outpost()) != revision(outpost({"weapons.1.long": None}))


def test_a_heavy_file_is_screened_by_the_shapes_of_its_own_game():
    sound = [{"slug": f"i{n}", "name": f"Item {n}", "heals": 1} for n in range(6000)]
    precheck_large(outpost({"items": sound}))
    assert refusal_of(precheck_large, small({"items": sound}))[0] == ("items.0.heals", "unknown_field")
    assert refusal_of(precheck_large, outpost({"items": [each | {"heals": 99} for each in sound]}))[0] == (
        "items.0.heals",
        "too_large",
    )


def test_a_revision_reads_back_as_it_was_published():
    published = publish(outpost()).catalogue
    loading.clear_cache()
    found = PackRepository().require(SkirmishCatalogue, "outpost")
    assert found is not published
    assert (found.pack, found.units["scout"].weapons) == (published.pack, ("revolver", "knife", "knife"))


@pytest.mark.parametrize(("first", "second"), [(outpost, small), (small, outpost)])
def test_a_slug_cannot_change_game(first, second):
    base, other = publish(first({"slug": "taken"})).catalogue, second({"slug": "taken"})
    assert refusal_of(publish, other) == [("game", "game_changed")]
    assert refusal_of(revise, base, other, Origin.EDITOR) == [("game", "other_game")]
    # A release that bundles a pack under a slug in use must not stop the server from starting.
    assert not publish(other, Origin.BUNDLED).changed
    assert list(Revision.objects.filter(pack__slug="taken").values_list("digest")) == [(base.revision,)]


def test_rows_hold_the_pack():
    publish(outpost())
    scout, revolver = row(cards.Unit, "scout"), row(cards.Weapon, "revolver")
    assert (scout.name_fr, scout.faction.slug, scout.max_models, scout.perception) == ("Éclaireuse", "wardens", 3, 6)
    assert (own_weapons("scout"), row(cards.Unit, "hound").faction) == (["revolver", "knife", "knife"], None)
    assert (revolver.slow, revolver.long, revolver.critical) == (True, {}, {"meter": 3, "damage": 4})
    assert row(cards.Die, "black").faces == [{"damage": 1}, {}]
    assert row(cards.Armor, "vest").armor == {"physical": 2}
    assert row(cards.PowerArmor, "rig").degraded == {"armor": {"physical": 1}}
    assert row(cards.Mod, "scope").fits == ["rifle"]
    assert row(cards.SkirmishItem, "salve").cures == ["poisoned"]
    assert row(cards.LeaderCard, "captain").faction.effects == [{"do": "luck", "by": 1}]


def test_rows_follow_an_edit_that_removes_what_others_pointed_to():
    document = outpost({"units.0.faction": "drifters", "units.0.weapons": ["knife"], "leaders.0.faction": None})
    del document["factions"][0], document["weapons"][1]
    publish(outpost())
    before = row(cards.Unit, "scout").pk
    publish(document)
    scout = row(cards.Unit, "scout")
    assert (scout.pk, scout.faction.slug, scout.faction.position) == (before, "drifters", 0)
    assert (own_weapons("scout"), row(cards.LeaderCard, "captain").faction_id) == (["knife"], None)
    assert [each.slug for each in scout.pack.weapon_set.all()] == ["knife"]
    summary = scout.pack.publications.last().summary
    assert summary["count"] == 4
    assert [(each["verb"], each["kind"], each["slug"]) for each in summary["first"]] == [
        ("removed", "factions", "wardens"),
        ("changed", "units", "scout"),
        ("removed", "weapons", "revolver"),
    ]


def test_only_publishing_writes_the_rows():
    publish(outpost())
    ours = [model for model in apps.get_app_config("skirmish").get_models() if model.__module__.endswith("cards")]
    assert len(ours) == 10
    for model in ours:
        with pytest.raises(WriteOutsidePublish):
            model.objects.first().save()
        with pytest.raises(WriteOutsidePublish):
            model.objects.all().delete()


def test_two_edits_merge_even_within_an_object_that_was_left_out():
    base = publish(outpost()).catalogue
    revise(base, outpost({"units.1.skills": {"melee": "strength"}, "units.1.armor": {"energy": 1}}), Origin.EDITOR)
    mine = outpost({"units.1.skills": {"thrown": "agility"}, "units.1.armor": {"physical": 2}, "heroic_cost": 5})
    merged = pack_as_dict(revise(base, mine, Origin.EDITOR).catalogue.pack)
    assert merged["heroic_cost"] == 5
    assert merged["units"][1]["skills"] == {"melee": "strength", "thrown": "agility"}
    assert merged["units"][1]["armor"] == {"physical": 2, "energy": 1}


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ({"units.1.armor": {"energy": 1}}, {"units.1.armor": {"energy": 2}}),
        ({"weapons.1.critical": None}, {"weapons.1.critical.damage": 5}),
        ({"dice.2.faces.0.damage": 2}, {"dice.2.faces.1": {"stars": 1}}),
    ],
)
def test_two_edits_of_one_thing_conflict(theirs, mine):
    base = publish(outpost()).catalogue
    current = revise(base, outpost(theirs), Origin.EDITOR).catalogue
    with pytest.raises(Conflict):
        revise(base, outpost(mine), Origin.EDITOR)
    assert PackRepository().require(SkirmishCatalogue, "outpost").revision == current.revision


def test_a_player_can_own_one():
    owner = Owner.objects.create()
    first, again = (create_pack(owner, outpost(), once="form") for _ in range(2))
    assert [access.pack.slug for access in owner.packs.all()] == [first.slug] == [again.slug]
    assert PackRepository().require(SkirmishCatalogue, first.slug).units["hound"].health == 3
