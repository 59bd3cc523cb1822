import pytest

from packs.publish import publish
from rules.models import Hero, HeroSet, Item
from tests.admin.visitor import address, stored
from tests.packs.samples import with_sets


@pytest.fixture(autouse=True)
def _league(db):
    publish(with_sets())


def sets():
    return {each["slug"]: each for each in stored("league")["heroes"][0].get("sets", ())}


def row(model, slug):
    return model.objects.get(slug=slug, **{"hero__pack__slug" if model is HeroSet else "pack__slug": "league"})


def test_a_set_is_added_changed_and_deleted(operator):
    new = {"pack": "league", "hero": "Ada", "name": "Tank", "item": "Apron", "skills": "Ram, Jab"}
    assert "No hero" in operator.add(HeroSet, **new | {"hero": "Zed"})["hero"]
    assert "does not learn" in operator.add(HeroSet, **new | {"skills": "Zap"})["skills"]
    assert "already has" in operator.add(HeroSet, **new | {"name": "Slow"})["name"]
    assert operator.add(HeroSet, **new) == {}
    assert operator.open(row(HeroSet, "tank"))(place="1", **{"points.hp": "7"}) == {}
    assert sets()["tank"] == {
        "slug": "tank",
        "name": "Tank",
        "item": "apron",
        "points": {"hp": 7},
        "skills": ["ram", "jab"],
    }
    assert operator.found(HeroSet, pack="league") == ["Tank", "Quick", "Slow"]
    operator.confirm(operator.act("delete_selected", [row(HeroSet, "quick")]))
    assert list(sets()) == ["tank", "slow"]


def test_a_heros_form_keeps_its_sets_and_asks_before_it_repairs_one(operator):
    before, hero = sets(), row(Hero, "ada")
    assert operator.open(hero)(**{"stats.hp": "120"}) == {}
    send = operator.open(hero)
    assert "Ada · Quick: It loses Jab" in send(skills="Ram")["__all__"]
    assert sets() == before
    path = address(Hero, f"{hero.pk}/change/")
    typed = operator.client.get(path).context["adminform"].form.data | {"skills": "Ram"}
    box = operator.client.post(path, typed).context["adminform"].form["repairs"]
    assert send(skills="Ram", repairs=str(box).split('value="')[1].split('"')[0]) == {}
    assert sets()["quick"]["skills"] == row(HeroSet, "quick").skills == ["ram"]


def test_deleting_an_item_names_the_sets_that_lose_it(operator):
    question = operator.act("delete_selected", [row(Item, "torch")])
    assert "Ada · Quick, in league, loses Torch" in question.content.decode()
    operator.confirm(question)
    assert "item" not in sets()["quick"]
    assert row(HeroSet, "quick").item is None
