"""What a chat's crawler finds behind a link. It sends no cookie, and an Accept-Language of its own."""

import subprocess
import sys
from html import unescape
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image

from teambuilder.common.picture import Badge, Name, Picture, Tile, drawing, png_of
from teambuilder.common.picture.lettering import drawable, drawable_name, font, in_rows
from teambuilder.models import Share
from tests.conftest import ROOT
from tests.server import environment
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, Screen

pytestmark = pytest.mark.django_db

SIDES = {"pack": PACK, "attacker": {"hero": "recrue"}, "defender": {"hero": "braise"}}
DUEL = {"pack": PACK, "sides": [{"hero": "recrue", "skills": ["strike"]}, {"hero": "braise"}]}
ATTACK = {"attacker": {"skill": 5}, "weapon": {"damage": 2, "damage_type": "physical"}, "target": {"health": 2}}
SHARES = {
    "/shares": {"pack": PACK, "notes": "Secret plan", "members": [RECRUIT, BRAISE]},
    "/skirmish/warbands/shares": {"budget": 500, "notes": "Secret plan", "units": [{"unit": "bosun"}]},
}
each_game = pytest.mark.parametrize("route", SHARES)


def crawl(url, language):
    return Screen(Player().get(url.partition("#")[0], headers={"Accept-Language": language}))


def copied(page, button):
    return unescape(page.html.partition(f'id="{button}"')[2].partition('data-copy="')[2].partition('"')[0])


@pytest.mark.parametrize(("maker", "reader"), [("fr", "en"), ("en", "fr")])
@pytest.mark.parametrize(
    ("route", "body", "button"),
    [
        ("/calc", SIDES | {"skill": "strike"}, "copy-link"),
        ("/calc/sequence", SIDES | {"steps": [{"skill": "sharpen"}, {"skill": "strike"}]}, "sequence-copy-link"),
        ("/duel", DUEL, "duel-copy-link"),
        ("/skirmish/attack", ATTACK, "copy-link"),
    ],
)
def test_a_calculation_unfurls_in_its_makers_language_and_opens_in_its_readers(
    post, route, body, button, maker, reader
):
    made, translated = (post(f"{route}?lang={language}", body).json() for language in (maker, reader))
    page = crawl(made["url"], reader)
    assert page.meta["og:description"] == made["text"] != translated["text"]
    assert page.response["Content-Language"] == reader
    assert "lang" not in page.response.cookies
    assert "left-out" not in page.html
    assert crawl(copied(page, button), maker).meta["og:description"] == translated["text"]


def test_beside_a_sequence_the_skills_own_link_previews_the_skill(post):
    page = crawl(post("/calc/sequence", SIDES | {"steps": [{"skill": "strike"}]}).json()["url"], "en")
    assert page.meta["og:title"] == "Sequence · Recruit → Braise"
    assert crawl(copied(page, "copy-link"), "en").meta["og:title"] == "Recruit → Braise"


@pytest.mark.parametrize("path", ["/", "/skirmish"])
def test_the_address_bar_keeps_the_language_too(path):
    address = Player().get(path, headers={"Accept-Language": "fr", "HX-Request": "true"})["HX-Push-Url"]
    assert crawl(address, "en").meta["og:locale"] == "fr_FR"


@pytest.mark.parametrize("query", ["", "?preview=de", "?preview=%00", "?a.hero=nobody"])
def test_a_link_with_no_known_language_follows_the_request(query):
    meta = crawl(f"/{query}", "fr").meta
    assert (meta["og:locale"], bool(meta["og:description"])) == ("fr_FR", True)


def test_a_replay_does_not_say_who_wins(post):
    body = {"pack": PACK, "teams": [[{"hero": "recrue", "skills": ["strike"]}], [{"hero": "braise"}]], "seed": 1}
    battle = {"over": False, "legal": [[{"skill": "strike"}], [None]]}
    choices = []
    while not battle["over"]:
        choices.append([legal[0] for legal in battle["legal"]])
        battle = post("/battles/play?lang=fr", body | {"choices": choices}).json()
    page = crawl(f"{battle['url']}&turn=99", "en")
    assert "Team 1 wins" in page.html
    assert page.meta["og:title"].endswith("Équipe 1 contre Équipe 2")
    assert page.meta["og:description"] == f"Recrue contre Braise, en {len(choices)} tours."
    assert crawl(copied(page, "copy-replay"), "fr").meta["og:title"] == "Replay: Team 1 against Team 2"


@each_game
def test_two_makers_share_one_code_and_each_has_their_own_language(post, route):
    french, english = (post(f"{route}?lang={language}", SHARES[route]).json() for language in ("fr", "en"))
    assert french["code"] == english["code"]
    assert french["url"].endswith(french["code"])
    assert crawl(french["url"].replace(french["code"], french["code"].upper()), "en").meta["og:locale"] == "fr_FR"
    for made, maker, reader, word in ((french, "fr", "en", "partagée"), (english, "en", "fr", "Shared")):
        page = crawl(made["url"], reader)
        assert word in page.meta["og:title"]
        assert page.meta["og:url"] == made["url"]
        assert page.meta["og:image"].endswith(f"{made['code']}.{maker}.png")
        assert page.response["Content-Language"] == reader
        assert "Secret plan" not in str(page.meta)


def test_a_share_from_before_languages_were_kept_follows_the_request(post):
    url = post("/shares", SHARES["/shares"]).json()["url"]
    Share.objects.update(language="")
    assert crawl(url, "fr").meta["og:description"].startswith("Recrue @")


@each_game
@pytest.mark.parametrize("status", [404, 410])
def test_a_picture_is_drawn_once_and_ends_with_its_link(post, client, monkeypatch, route, status):
    meta = crawl(post(route, SHARES[route]).json()["url"], "en").meta
    url, first = meta["og:image"], client.get(meta["og:image"])
    assert url.startswith("http://testserver/")
    assert (meta["og:image:width"], meta["twitter:card"]) == ("1200", "summary_large_image")
    assert meta["og:description"] in meta["og:image:alt"]
    picture = Image.open(BytesIO(first.content))
    assert (picture.format, picture.size, first["Content-Type"]) == ("PNG", (1200, 630), "image/png")
    assert (first["Cache-Control"], first.cookies) == ("public, max-age=300", {})
    assert client.get(url.replace(".en.", ".fr.")).content != first.content
    monkeypatch.delattr(drawing, "draw_png")
    assert client.get(url, headers={"Accept-Language": "fr"}).content == first.content
    assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 304
    Share.objects.all().withdraw() if status == 404 else Share.objects.update(removed_at=timezone.now())
    assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == status


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Cœur d’Été « Ægir » ﬁn 𝓪", "Cœur d’Été « Ægir » fin a"),
        ("E\u0301quipe", "Équipe"),
        ("<b>&amp;</b>", "<b>&amp;</b>"),
        ("Дракон Ωμέγα", "Дракон Ωμέγα"),
        ("🔥 Feu 👩‍🚒 sacré\u202e", "Feu sacré"),
        ("Team 龍の 軍団 2", "Team … 2"),
        ("龍の軍団!", "Braise"),
        ("فريق", "Braise"),
        ("???", "???"),
    ],
)
def test_what_the_font_lacks_is_never_drawn_as_boxes(typed, drawn):
    assert drawable_name(Name(typed, "Braise")) == drawn
    assert drawable(drawn) == drawn


def test_lines_are_merged_to_fit_their_rows():
    assert in_rows(["a", "b", "c"], font(20), 100, 3) == ["a", "b", "c"]
    assert in_rows(["a", "b", "c"], font(20), 100, 2) == ["a · b", "c"]
    assert in_rows(["W" * 60, "b"], font(20), 100, 1) == ["WWWW…"]


@pytest.mark.parametrize("count", [0, 1, 6, 12, 30])
def test_the_longest_names_stay_out_of_the_margins(count):
    long = "W" * 60
    tile = Tile(Name(long), "×12 ★", "9999", Badge("hood"), details=(long, long), lines=(long,) * 22)
    image = Image.open(BytesIO(png_of(Picture(Name(long), (long,) * 4, (tile,) * count))))
    assert [len(image.crop(box).getcolors()) for box in ((1168, 10, 1200, 630), (0, 598, 1200, 630))] == [1, 1]


@pytest.mark.parametrize("count", [1, 6, 30])
def test_a_badge_shows_its_own_icon_in_white(count):
    def white(badge):
        image = Image.open(BytesIO(png_of(Picture(Name("A"), (), (Tile(Name("B"), badge=badge),) * count))))
        return {colour: pixels for pixels, colour in image.getcolors(1 << 20)}.get((255, 255, 255), 0)

    assert white(None) == 0
    assert white(Badge("katana")) < white(Badge("shield"))


def test_a_worker_starts_without_pillow(tmp_path):
    code = "import sys, escouade.wsgi; assert 'PIL' not in sys.modules; import PIL.Image"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment(tmp_path), check=True)
