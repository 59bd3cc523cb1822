"""What an edit and a copy add to the database."""

import gc
import json
import random
import weakref

import pytest
from django.apps import apps

from packs import loading
from packs.canonical import canonical_text, revision_of
from packs.chunks import split, text_of
from packs.models import Chunk, Revision
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.models import Hero
from tests.packs.large import large
from tests.roster.edit.author import Author

pytestmark = pytest.mark.django_db


def stored_bytes():
    """The content of every row, in any table."""
    rows = (row for model in apps.get_models(include_auto_created=True) for row in model._base_manager.values_list())
    return sum(len(value if isinstance(value, bytes | memoryview) else str(value)) for row in rows for value in row)


@pytest.fixture
def pack():
    return Author("a" * 40).start(large(200))


def test_editing_one_figure_of_200_heroes_stores_5_kb_or_less(pack):
    assert pack.catalogue.size > 150_000
    for number in (0, 77, 199):
        before = stored_bytes()
        pack.save(f"heroes/hero-{number:04}/edit", {"stats.hp": "777"})
        assert 0 < stored_bytes() - before <= 5000


def test_a_copy_shares_the_storage_of_its_original(pack):
    before = stored_bytes()
    copy = pack.author.opened(Author("b" * 40).post(f"/packs/{pack.catalogue.pinned}/copy").url)
    assert stored_bytes() - before <= 5000
    loading.clear_cache()
    assert copy.document["heroes"] == pack.document["heroes"]
    assert not Hero.objects.filter(pack__slug__in=(pack.slug, copy.slug)).exists()


def test_every_revision_reads_back_under_its_name(pack):
    for hp in range(300, 304):
        pack.save("heroes/hero-0007/edit", {"stats.hp": str(hp)})
    loading.clear_cache()
    for revision in Revision.objects.all():
        catalogue = PackRepository().find_any(f"{revision.pack.slug}@{revision.digest}")
        assert (
            revision_of(text_of(revision.chunk_ids)) == revision_of(canonical_text(catalogue.pack)) == revision.digest
        )


def test_chunks_add_up_to_the_text_whatever_it_holds():
    rng = random.Random(0)
    entries = [{"name": "".join(rng.choices('é},{"\\ a', k=rng.randrange(300)))} for _ in range(500)]
    for text in ("{}", "x" * 50_000, json.dumps(entries, ensure_ascii=False, separators=(",", ":"))):
        assert b"".join(split(text.encode())) == text.encode()


def test_erasing_an_original_leaves_its_copy_whole_and_then_nothing():
    before = set(Chunk.objects.values_list("pk"))
    pack = Author("a" * 40).start(large(20))
    copy, heroes = pack.author.opened(pack.author.post(f"{pack.path}/copy").url), pack.document["heroes"]
    for action in ("delete", "erase"):
        pack.post(action)
    loading.clear_cache()
    assert copy.document["heroes"] == heroes
    for action in ("delete", "erase"):
        copy.post(action)
    assert set(Chunk.objects.values_list("pk")) == before


def test_a_worker_keeps_a_bounded_amount_of_revisions_loaded(pack):
    pinned = [pack.catalogue.pinned]
    for hp in range(300, 310):
        pack.save("heroes/hero-0007/edit", {"stats.hp": str(hp)})
        pinned.append(pack.catalogue.pinned)
    loaded = [weakref.ref(PackRepository().require(Catalogue, name)) for name in pinned]
    gc.collect()
    assert 0 < sum(ref().size for ref in loaded if ref()) < 1_300_000
