"""What nothing refers to is reclaimed, and nothing else."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from core.owners.device import Device
from core.owners.models import Owner
from core.owners.recovery import make_recovery_token
from escouade.cleanup import clean_up
from packs.admin_rows import refresh_rows
from packs.erase import due_for_erasure
from packs.models import Access, Revision
from rules.models import Hero
from tests.conftest import read_pack
from tests.roster.edit.author import Author
from tests.teambuilder.player import RECRUIT


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_models(include_auto_created=True)}


@pytest.fixture
def clean_up_after(monkeypatch):
    def run(days):
        with monkeypatch.context() as patch:
            later = timezone.now() + timedelta(days=days)
            patch.setattr(timezone, "now", lambda: later)
            clean_up()

    return run


@pytest.fixture
def pack(owner):
    return Author(owner.token).start(read_pack("pack.yaml"))


def test_what_was_deleted_30_days_ago_leaves_nothing(db, clean_up_after):
    before, author = row_counts(), Author("c" * 40)
    pack = author.start(read_pack("pack.yaml"))
    pack.save("new/items", {"name": "Gift"})
    pack.preview("Name,Power\nStrike,50")
    refresh_rows(opened=pack.slug)
    assert Hero.objects.filter(pack__slug=pack.slug).exists()
    author.post(f"/teams/{author.make(RECRUIT, pack=pack.slug).key}/delete")
    pack.post("delete")
    clean_up_after(days=29)
    assert (pack.slugs("items")[-1], author.see("/packs").text("deleted").count("Restore")) == ("gift", 1)
    clean_up_after(days=31)
    assert row_counts() == before


def test_what_is_in_use_stays(owner, team, pack, clean_up_after):
    first = pack.catalogue.pinned
    pack.save("new/items", {"name": "Gift"})
    pack.post("delete")
    pack.post("restore")
    make_recovery_token(Device("d" * 40), once="", replaces="")
    owners = Owner.objects.count()
    clean_up_after(days=400)
    assert [owner.get(path).status_code for path in (f"/packs/{first}", f"/teams/{team.key}")] == [200, 200]
    assert Owner.objects.count() == owners


def test_an_erased_pack_keeps_only_the_revisions_in_use_and_only_while_they_are(pack, outsider, clean_up_after):
    pack.save("skills/strike/edit", {"power": "50"})
    used, team = pack.revision, outsider.make(RECRUIT, pack=pack.slug)
    pack.save("settings", {"name": "Unannounced"})
    pack.post("delete")
    clean_up_after(days=31)
    assert list(Revision.objects.filter(pack__slug=pack.slug).values_list("digest", flat=True)) == [used]
    assert Access.objects.get(pack__slug=pack.slug).pack.name_en != "Unannounced"
    assert outsider.edit(team).page["catalogue"].skills["strike"].power == 50
    assert pack.post("restore").status_code == 404
    outsider.post("/delete-my-data", {"sure": "on"})
    clean_up_after(days=32)
    assert not Access.objects.filter(pack__slug=pack.slug).exists()


def test_erasing_my_data_takes_the_revisions_that_only_my_teams_kept(owner, pack):
    owner.make(RECRUIT, pack=pack.slug)
    for action in ("delete", "erase"):
        pack.post(action)
    assert Access.objects.filter(pack__slug=pack.slug).exists()
    owner.post("/delete-my-data", {"sure": "on"})
    assert not Access.objects.filter(pack__slug=pack.slug).exists()


def test_an_open_editor_still_saves_once_its_revision_is_erased(pack, outsider):
    pack.post("share", {"shared": "yes"})
    team = outsider.make(RECRUIT, pack=pack.slug)
    pack.save("skills/strike/edit", {"power": "50"})
    tab = outsider.edit(team)
    pack.post("delete")
    assert "but for the revisions" in pack.post("erase").text
    tab.change(name="Renamed")
    assert (outsider.names[0], list(due_for_erasure())) == ("Renamed", [])


def test_a_pack_deleted_with_no_end_date_stays_until_its_owner_erases_it(pack, clean_up_after):
    Access.objects.filter(pack__slug=pack.slug).update(deleted_at=timezone.now())
    clean_up_after(days=400)
    assert pack.author.get(f"{pack.path}/erase").status_code == 200
    pack.post("erase")
    assert not Access.objects.filter(pack__slug=pack.slug).exists()


def test_only_a_deleted_pack_can_be_erased(pack):
    pack.post("erase")
    assert pack.author.get(pack.path).status_code == 200
