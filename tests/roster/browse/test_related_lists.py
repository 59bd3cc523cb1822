"""The lists on an entry's page can be read to their end."""

from tests.roster.edit.author import crowd


def test_every_hero_that_learns_a_skill_is_listed(author):
    pack = author.start(crowd(130))
    first = pack.see("/skills/skill-0")
    assert first.attributes["related-next"]["href"] == "?heroes=2#related"
    second = pack.see("/skills/skill-0?heroes=2")
    names = [row["name"] for page in (first, second) for row in page["related"][0]["rows"]]
    assert names == [f"Hero {n}" for n in range(130)]
    assert "related-next" not in second.attributes
