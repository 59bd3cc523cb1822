"""Names, nicknames and notes stay text wherever they are shown."""

from email.message import Message

import pytest

from tests.teambuilder.player import PACK, RECRUIT, Screen, share

NAME, NICKNAME, NOTES = "\"'></title><blink>&amp;{{7}}%s", '"><blink> (Galet) @ Vest', "</textarea></pre><blink>&lt;"


def test_in_every_page(owner, post):
    member, texts = RECRUIT | {"nickname": NICKNAME}, {"name": NAME, "notes": NOTES}
    team, code = owner.make(member, **texts), share(post, member, **texts)
    stale, tab = owner.edit(team), owner.edit(team)
    assert [tab.page.fields[name] for name in ("name", "m.nickname", "notes")] == [NAME, NICKNAME, NOTES]
    side = f"pack={PACK}&a.hero=galet&a.from={team.key}-1"
    paths = ["/teams", f"/t/{code}", f"/versus?ours={team.key}&theirs={code}", f"/load?{side}", f"/save?{side}"]
    pages = [tab.page, *map(owner.see, paths), owner.see("/teams", {"q": NAME})]
    pages.append(Screen(owner.post(f"/teams/import?into={team.key}", {"text": f"{NICKNAME} (Recruit)\n- {NAME}"})))
    pages.append(Screen(owner.post("/teams/import", {"text": f"/t/{code}"})))
    pages.append(Screen(owner.upload(owner.get("/teams/download").getvalue().replace(b"recrue", b"<blink>"))))
    pages += [tab.press("remove"), stale.change(notes=NOTES * 2), tab.press("delete")]
    assert [("&lt;blink&gt;" in page.html, "blink" in page.tags) for page in pages] == [(True, False)] * len(pages)
    assert owner.see(f"/t/{code}").meta["og:title"] == NAME


def test_in_the_text_form(owner, post):
    member = RECRUIT | {"nickname": NICKNAME}
    for path in (f"/teams/{owner.make(member, name=NAME).key}.txt", f"/t/{share(post, member, name=NAME)}.txt"):
        response = owner.get(path)
        assert (response["Content-Type"], response["X-Content-Type-Options"]) == (
            "text/plain; charset=utf-8",
            "nosniff",
        )
        read = post("/teams/import", {"pack": PACK, "text": response.text}).json()["team"]
        assert (read["name"], read["members"][0]["nickname"], read["members"][0]["hero"]) == (NAME, NICKNAME, "recrue")


@pytest.mark.parametrize(
    ("name", "file_name"),
    [
        ('a"; filename="b.exe', "a filename b exe.txt"),
        ("../..\\up", "up.txt"),
        ("Équipe d’été 水", "Équipe d’été 水.txt"),
        ("a\u202etxt.exe", "a txt exe.txt"),
        ("🔥", "escouade.txt"),
        (None, "escouade.txt"),
    ],
)
def test_in_a_downloads_name(owner, name, file_name):
    header = Message()
    header["Content-Disposition"] = owner.get(f"/teams/{owner.make(RECRUIT, name=name).key}.txt")["Content-Disposition"]
    assert (header.get_content_disposition(), header.get_filename()) == ("attachment", file_name)
