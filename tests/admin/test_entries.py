"""Adding, changing and deleting entries, each as a revision."""

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from packs.models import Publication
from packs.publish import publish
from packs.write_guard import WriteOutsidePublish
from rules.models import Hazard, Hero, Item, Matchup, Skill, Terrain, Trait, Type
from tests.admin.visitor import address, stored
from tests.packs.samples import STATS, small

KINDS = {"types": Type, "heroes": Hero, "skills": Skill, "items": Item}
KINDS |= {"traits": Trait, "terrains": Terrain, "hazards": Hazard}


def row(model, slug, pack="small"):
    return model.objects.get(pack__slug=pack, slug=slug)


def matchup(defender, attacker):
    return Matchup.objects.get(defender=row(Type, defender), attacker=row(Type, attacker))


def origins():
    return list(Publication.objects.filter(pack__slug="small").values_list("origin", flat=True))


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_description_is_published_and_nothing_else_changes(operator, kind):
    expected = stored()
    expected[kind][0]["description"] = {"en": "Two\nlines", "fr": "Une"}
    send = operator.open(row(KINDS[kind], expected[kind][0]["slug"]))
    answer = {}
    if kind == "skills":  # an attack, whose form asks whether the description is a rule
        answer, expected[kind][0]["unmodelled"] = {"unmodelled": "1"}, True
    assert send(description="Two\r\nlines", **{"description.other": "Une"}, **answer) == {}
    assert (stored(), origins()) == (expected, ["file", "admin"])
    assert row(KINDS[kind], expected[kind][0]["slug"]).description_fr == "Une"


def test_a_form_sent_back_as_it_came_publishes_nothing(operator):
    publish(small({"traits": None}))
    assert operator.open(row(Trait, "hp-up-speed-down"))() == {}
    assert origins() == ["file", "file"]


def test_a_hero_is_added_with_its_passive_and_skills(operator):
    stats = {f"stats.{stat}": value for stat, value in STATS.items()}
    passive = {"passive.name": "Calm", "passive.effects": "when: turn_end, do: heal, percent: 6\r\ndo: endure"}
    assert operator.add(Hero, name="Vive Eau", type="Water", skills="Splash, Épée de feu", **stats, **passive) == {}
    effects = [{"when": "turn_end", "do": "heal", "percent": 6}, {"do": "endure"}]
    assert stored()["heroes"][1] == {
        **{"slug": "vive-eau", "name": "Vive Eau", "type": "water", "stats": STATS},
        **{"skills": ["splash", "flame-jet"], "passive": {"name": "Calm", "effects": effects}},
    }


def test_every_fault_is_beside_its_field_and_nothing_changes(operator):
    send = operator.open(row(Hero, "braise"))
    errors = send(
        **{"stats.hp": "lots", "stats.speed": "0", "stats.attack": ""}
        | {"skills": "splosh", "passive.effects": "do: endur"}
    )
    assert errors.pop("passive.effects").endswith("Did you mean endure?")
    assert errors == {
        "stats.hp": "“lots” is not a whole number.",
        "stats.attack": "This field is required.",
        "stats.speed": "This must be at least 1.",
        "skills": "No skill is called “splosh”. Did you mean splash?",
    }
    assert origins() == ["file"]


def test_an_addition_or_a_new_name_never_replaces_another_entry(operator):
    assert list(operator.add(Type, name="Lava", slug="fire")) == ["slug"]
    assert list(operator.add(Type, name="Lava", pack="smal")) == ["pack"]
    assert "the entry “Water”" in operator.open(row(Type, "fire"))(name="Water")["name"]
    assert origins() == ["file"]


def test_two_edits_of_one_entry_are_merged_unless_they_change_one_field(operator):
    first, second, third = (operator.open(row(Skill, "flame-jet")) for _ in range(3))
    assert (first(power="95"), second(uses="12")) == ({}, {})
    assert third(power="70")["power"] == "Meanwhile this became “95”."
    assert [stored()["skills"][0][field] for field in ("power", "uses")] == [95, 12]


def test_the_chart_is_edited_by_matchup(operator):
    assert operator.add(Matchup, attacker="Feu", defender="water", multiplier="½") == {}
    assert list(operator.add(Matchup, attacker="water", defender="fire", multiplier="0")) == ["multiplier"]
    assert set(operator.add(Matchup, attacker="ice", defender="fire", multiplier="3")) == {"attacker", "multiplier"}
    assert operator.open(matchup("fire", "water"))(multiplier="0") == {}
    assert [entry["takes"] for entry in stored()["types"]] == [{"water": 0, "fire": 0.5}, {"fire": 0.5}]
    assert operator.open(matchup("fire", "fire"))(multiplier="1") == {}
    assert operator.confirm(operator.act("delete_selected", [matchup("water", "fire")])) == "Deleted: 1."
    assert [entry.get("takes") for entry in stored()["types"]] == [{"water": 0}, None]


def test_a_deleted_skill_leaves_its_learners_too(operator):
    question = operator.client.get(address(Skill, f"{row(Skill, 'splash').pk}/delete/"))
    assert origins() == ["file"]
    assert operator.confirm(question) == "Deleted: 1."
    assert (stored()["heroes"][0]["skills"], operator.found(Skill, pack="small")) == (["flame-jet"], ["Flame Jet"])


def test_a_type_in_use_is_not_deleted(operator):
    said = operator.confirm(operator.act("delete_selected", [row(Type, "water")]))
    assert (said, origins()) == ("Nothing was deleted. Splash still uses it.", ["file"])


def test_a_bulk_deletion_is_done_in_every_pack_or_in_none(operator):
    publish(small({"slug": "twin"}))
    rows = [row(Item, "coal"), row(Item, "coal", "twin")]
    for edited in rows:
        question = operator.act("delete_selected", rows)
        operator.open(edited)(description="Changed meanwhile")
        assert operator.confirm(question) == "Nothing was deleted. Somebody else has changed this in the meantime."
        assert operator.found(Item, q="coal", pack="small") + operator.found(Item, pack="twin") == ["Coal", "Coal"]
    assert operator.confirm(operator.act("delete_selected", rows)) == "Deleted: 2."
    assert ("items" in stored(), "items" in stored("twin")) == (False, False)


def test_search_and_filters(operator):
    assert operator.found(Skill, pack="small", q="de feu") == ["Flame Jet"]
    assert operator.found(Skill, pack="small", type="water") == ["Splash"]
    assert operator.found(Skill, pack="small", category="special") == ["Flame Jet"]
    assert operator.found(Hero, pack="small", q="ember") == ["Cœur-de-Braise"]
    assert operator.found(Matchup, pack="small", percent=200) == ["Water → Fire: 200%"]
    assert operator.found(Hero, pack="no-such-pack") == []


@pytest.mark.parametrize("model", [*KINDS.values(), Matchup])
def test_a_list_makes_no_query_for_each_row_and_reads_no_revision(operator, model):
    counts = []
    for pack in ("small", "starter"):
        with CaptureQueriesContext(connection) as queries:
            assert operator.found(model, pack=pack)
        counts.append(len(queries))
        assert not [query for query in queries if '"text"' in query["sql"]]
    assert counts[0] == counts[1]


def test_staff_who_may_only_look_change_nothing(operator):
    skill, client = row(Skill, "splash"), operator.client
    send, question = operator.open(skill), operator.act("delete_selected", [skill])
    viewer = User.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_skill"))
    assert send(uses="6") == {}
    client.force_login(viewer)
    assert client.get(address(Skill, f"{skill.pk}/change/")).status_code == 200
    paths = [address(Skill, rest) for rest in ("add/", "delete/", f"{skill.pk}/change/", f"{skill.pk}/delete/")]
    assert [client.post(path, {"chosen": question.context["chosen"]}).status_code for path in paths] == [403] * 4


def test_the_guard_still_holds_after_an_edit(operator):
    assert operator.open(row(Skill, "splash"))(uses="6") == {}
    with pytest.raises(WriteOutsidePublish):
        row(Skill, "splash").save()


def test_an_effect_skill_with_a_power_is_refused(operator):
    errors = operator.open(row(Skill, "splash"))(category="effect", power="80")
    assert (errors, origins()) == ({"power": "An effect skill has no power."}, ["file"])


def test_skills_that_were_left_alone_follow_a_renaming_and_a_deletion_made_meanwhile(operator):
    send = operator.open(row(Hero, "braise"))
    assert operator.open(row(Skill, "flame-jet"))(name="Blaze", **{"name.other": ""}) == {}
    assert operator.confirm(operator.act("delete_selected", [row(Skill, "splash")])) == "Deleted: 1."
    assert send(description="New") == {}
    assert [stored()["heroes"][0][field] for field in ("description", "skills")] == ["New", ["flame-jet"]]


def test_a_faulty_effect_is_named(operator):
    errors = operator.open(row(Skill, "splash"))(effects="when: use, do: cure\r\nwhen: use, do: status, target: foe")
    assert errors == {"effects": "Effect 2, status: This field is required."}


def test_save_and_add_another_keeps_the_pack(operator):
    typed = {"pack": "small", "name": "Rope", "_addanother": "1"}
    response = operator.client.post(address(Item, "add/"), typed, follow=True)
    form = response.context["adminform"].form
    assert (form["pack"].value(), form["name"].value()) == ("small", "")
    assert stored()["items"][-1]["slug"] == "rope"
