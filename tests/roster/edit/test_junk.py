"""Junk in any field is answered, and names stay text."""

from urllib.parse import quote

import pytest

from rules.catalogue import KINDS
from tests.roster.edit.author import HERO_STATS, Form, crowd
from tests.teambuilder.test_junk import _no_nul_in_a_query  # noqa: F401

JUNK = ["a\0b", "9" * 5000, "²\u202e%s{}'\"<\r\n@-"]
ANSWERS = (200, 302, 404, 409, 422)
MARKUP = "<kbd>\"'&amp;{0}%s"


@pytest.fixture
def small(author):
    effect = {"when": "use", "do": "hurt", "percent": 5, "only_if": {"type": "plain", "tag": "x", "hp_at_most": 9}}
    return author.start(crowd(2) | {"items": [{"slug": "torch", "name": "Torch", "effects": [effect]}]})


@pytest.mark.parametrize(
    "path",
    ["heroes/hero-0/edit", "skills/skill-0/edit", "items/torch/edit", "types/odd/edit", "new/traits", "settings"],
)
def test_in_an_entrys_form(small, path):
    form = small.form(path)
    fields = form.page.fields | {"do": "save"}
    alike = {"csrfmiddlewaretoken", "next", *list(HERO_STATS)[1:]}
    names = [name for name in fields if name not in alike and not name.endswith(".other")]
    for number, name in enumerate(names):
        junk = JUNK[number % len(JUNK)]
        assert small.author.post(form.path, fields | {name: junk}).status_code in ANSWERS, (name, junk)
    for junk in (*JUNK, ""):
        spoiled = dict.fromkeys(fields, junk) | {"do": "save", "effects.0.do": "hurt", "effects.0.was": "hurt"}
        assert small.author.post(form.path, spoiled).status_code in ANSWERS, junk
    assert small.author.post(form.path).status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "names"),
    [
        ("post", "/new-pack", "name source once"),
        ("post", "/new-pack/upload", "text apply"),
        ("post", "{}/upload", "text table apply sent"),
        ("post", "{}/chart", "base more plain.odd"),
        ("post", "{}/go-back", "revision"),
        ("post", "{}/items/torch/delete", "base"),
        ("get", "/add-to-pack", "kind"),
        ("get", "{}/new/heroes", "entry"),
        ("get", "{}/heroes", "q type sort page set"),
        ("get", "{}/history", "page"),
        ("get", "{}/changes", "from to"),
    ],
)
def test_in_other_fields(small, method, path, names):
    send = getattr(small.author, method)
    for name in names.split():
        for junk in JUNK:
            assert send(path.format(small.path), {name: junk}).status_code in ANSWERS, (name, junk)


def test_in_an_address(small):
    own = small.path
    for path in ("/packs/{}", own + "@{}", own + "/{}", own + "/{}.csv", own + "/items/{}", own + "/items/{}/edit"):
        assert {small.author.get(path.format(quote(junk))).status_code for junk in JUNK} == {404}, path


def test_names_stay_text(author):
    pack = author.opened(author.post("/new-pack", {"name": MARKUP}).url)
    first, words = pack.revision, {"name": MARKUP, "description": MARKUP}
    pages = [pack.save("new/skills", words | {"type.new": MARKUP, "power": "50", "unmodelled": "0"})]
    (slug,) = pack.slugs("types")
    hero = words | HERO_STATS | {"type": slug, "skills": slug, "passive.name": MARKUP, "effects.add": "specialist"}
    pages += [pack.save("new/heroes", hero), pack.save("new/heroes", hero | {"name": "Foe"})]
    pages += [pack.save("new/items", words | {"only_for.heroes": slug}), pack.delete("types", slug)]
    pages += [pack.see(f"/{path}") for path in (*KINDS[:2], "chart", "history", f"heroes/{slug}/edit", f"types/{slug}")]
    pages += [pack.see(), pack.see("/changes", {"from": first}), author.see("/packs"), author.see("/new-pack")]
    pages += [Form(author, f"{pack.path}/new/items").save(words), pack.preview(f"Name\n{MARKUP}2", table="items")]
    for page in pages:
        assert "kbd" not in page.tags
        assert "&lt;kbd&gt;&quot;&#x27;&amp;amp;{0}%s" in page.html
