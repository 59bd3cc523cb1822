"""Opening a form and saving it changes nothing."""

import random

import pytest
from django.utils import translation

from packs.publish import candidate_of
from packs.repository import PackRepository
from rules.catalogue import KINDS, Catalogue
from rules.forms.entry import HeroForm
from tests.conftest import read_pack
from tests.oracle.random_games import random_pack
from tests.packs.samples import small

PACKS = ["starter", "proving-ground", "oddities"]
languages = pytest.mark.parametrize("language", ["en", "fr"])


def expect_every_form_to_give_its_entry_back(catalogue):
    for kind in KINDS:
        for slug in catalogue.entries(kind):
            stored = HeroForm.stored_values(catalogue, kind, slug)
            form = HeroForm(catalogue, kind, slug, stored)
            assert (form.fields_in_error(), form.learners) == ([], stored.pop("learners", None)), slug
            assert form.entry == stored, slug


@languages
@pytest.mark.parametrize("slug", PACKS)
def test_the_fields_of_every_entry(db, slug, language):
    with translation.override(language):
        expect_every_form_to_give_its_entry_back(PackRepository().require(Catalogue, slug))


@languages
@pytest.mark.parametrize("name", ["arsenal.yaml", "rarities.yaml"])
def test_the_fields_of_the_wider_vocabulary(name, language):
    with translation.override(language):
        expect_every_form_to_give_its_entry_back(candidate_of(read_pack(name)).catalogue)


def test_a_dispel_of_no_buff_does_not_become_one_of_all():
    effects = [{"when": "use", "do": "dispel", "buff": []}]
    expect_every_form_to_give_its_entry_back(candidate_of(small({"items.0.effects": effects})).catalogue)


def test_the_fields_of_random_entries():
    for seed in range(8):
        expect_every_form_to_give_its_entry_back(candidate_of(random_pack(random.Random(seed))).catalogue)


def telling_forms(pack, seen):
    """Those with a field that no earlier one has, since the page could drop it. All of them would take a minute."""
    catalogue = pack.catalogue
    for kind in KINDS:
        for slug in catalogue.entries(kind):
            state = HeroForm(catalogue, kind, slug, HeroForm.stored_values(catalogue, kind, slug)).data
            filled = {(kind, name.split(".", 2)[-1]) for name, value in state.items() if value}
            if not filled <= seen:
                seen |= filled
                yield f"{kind}/{slug}/edit"


@pytest.mark.parametrize(("slug", "language"), [("proving-ground", "en"), ("oddities", "fr"), ("arsenal", "fr")])
def test_through_the_pages(author, slug, language):
    author.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    pack = author.start(read_pack("arsenal.yaml")) if slug == "arsenal" else author.adopt(slug)
    revision = pack.revision
    for path in ("settings", "chart", *telling_forms(pack, set())):
        form = pack.form(path)
        assert form.page.fields.get("language", language) == language
        assert author.post(form.path, form.page.fields | {"do": "save"}).status_code == 302, path
        assert pack.revision == revision, path
