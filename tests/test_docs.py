import re

import pytest

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("manual_page", PAGES, ids=lambda path: path.name)
def test_every_link_in_the_manual_leads_somewhere(manual_page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", manual_page.read_text("utf-8")):
        target = manual_page.parent / name if name else manual_page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES[2:]} <= set(
        re.findall(r"docs/[\w-]+\.md", PAGES[0].read_text("utf-8"))
    )


def test_the_example_link_opens_with_no_remark(client, db):
    link = re.search(r"^/\?\S+", (ROOT / "docs" / "links.md").read_text("utf-8"), re.M)[0]
    html = client.get(link).content.decode()
    assert ("Cinder Lance vs Grondin (115/230 HP)" in html, 'class="remark' in html, "left-out" in html) == (
        True,
        False,
        False,
    )


def test_the_contributors_page_names_files_that_exist():
    named = re.findall(r"`((?:\w+/)+[\w.]*)`", (ROOT / "docs" / "development.md").read_text("utf-8"))
    from_the_root = [name for name in named if (ROOT / name.partition("/")[0]).is_dir()]
    assert len(from_the_root) > 40
    assert [name for name in from_the_root if not (ROOT / name).exists()] == []
