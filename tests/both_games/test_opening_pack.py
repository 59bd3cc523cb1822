"""The pack that the site opens on: the operator's choice, and each visitor's own."""

from typing import NamedTuple

import pytest
from django.contrib.auth.models import User
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from core.pages.games import GAME_PAGES
from packs.edits import empty_pack
from packs.games import GAMES
from packs.models import Access, Pack
from packs.prepare import load_bundled_packs
from packs.publish import publish
from tests.admin.visitor import Operator
from tests.packs.samples import small
from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import Author, crowd
from tests.roster.edit.maintaining import refused
from tests.teambuilder.player import Player, Screen

pytestmark = pytest.mark.django_db


class Game(NamedTuple):
    name: str
    bundled: str
    calculator: str
    teams: str
    link: dict  # names entries of the bundled pack, but no pack
    document: dict


HEROES = Game("heroes", "starter", "/", "/teams", {"a.hero": "tisonne", "d.hero": "grondin"}, small())
SKIRMISH = Game(
    "skirmish",
    "frontier",
    "/skirmish",
    "/warbands",
    {"attacker.unit": "harpooner", "weapon.card": "boathook", "target.unit": "bosun"},
    outpost({"units.0.skills": {"pistol": "perception"}}),
)
only_heroes = pytest.mark.parametrize("game", [HEROES], ids=["heroes"])
only_skirmish = pytest.mark.parametrize("game", [SKIRMISH], ids=["skirmish"])


@pytest.fixture(params=[HEROES, SKIRMISH], ids=lambda game: game.name)
def game(request):
    return request.param


@pytest.fixture
def league(game):
    """A player's shared pack."""
    pack = Author("a" * 40).start(game.document | {"name": "League"})
    pack.post("share", {"shared": "yes"})
    return pack


@pytest.fixture
def act():
    """Runs an action of the admin on some packs, and gives what it says."""
    operator = Operator(Client())
    operator.client.force_login(User.objects.create_superuser("operator"))

    def run(action, *slugs):
        operator.client.cookies.pop("messages", None)
        response = operator.act(action, list(Pack.objects.filter(slug__in=slugs)))
        return " ".join(map(str, get_messages(response.wsgi_request)))

    run.client = operator.client
    return run


def opens_on(player, game):
    """The pack that both the calculator and the list of teams start on."""
    calculator = player.see(game.calculator)
    assert calculator.text("sentence")
    assert player.see(game.teams).fields["pack"] == calculator["catalogue"].slug
    return calculator["catalogue"].slug


def offered(player, game):
    return [slug for slug, _name in player.see(game.teams)["pack"].options]


def choose(player, game, slug, link=None):
    """Change the calculator's menu."""
    return player.see(game.calculator, player.see(game.calculator, link).fields | {"pack": slug})


def test_a_new_visitor_lands_on_the_operators_choice(game, league, act):
    other, visitor = HEROES if game is SKIRMISH else SKIRMISH, Player()
    assert opens_on(visitor, game) == game.bundled
    act("open_site_on", league.slug)
    assert (opens_on(visitor, game), opens_on(visitor, other)) == (league.slug, other.bundled)
    response = visitor.get(game.calculator, {"lang": "fr", "utm_source": "chat"})
    assert f"pack={league.slug}@" in Screen(response).attributes["copy-link"]["href"]
    assert "Cookie" in response["Vary"]
    visitor.post(f"{game.teams}/new", visitor.see(game.teams).fields)  # taking what is offered is no choice
    act("open_site_on", game.bundled)
    assert opens_on(visitor, game) == game.bundled


def test_the_front_page_and_the_packs_page_unfurl_as_the_pack(game, league, act):
    act("open_site_on", league.slug)
    for address in (game.calculator, f"{game.calculator}?pack={league.slug}&lang=fr", league.path):
        meta = Screen(Player().get(address, follow=True)).meta
        assert (meta["og:title"], bool(meta["og:description"])) == ("League", True)
    assert " → " in Player().see(game.calculator, game.link).meta["og:title"]


def test_the_owner_is_told_that_the_site_opens_on_the_pack(league, act):
    assert "opens-site" not in league.see("/files").html
    act("open_site_on", league.slug)
    assert "for as long as it is shared" in league.see("/files").text("opens-site")


def test_a_refused_outsider_stays_in_the_packs_game_and_is_led_to_its_page(game, league):
    page = refused(Player().get(f"{league.path}/maintainers"), 403)
    assert (page["game"], page.attributes["to-pack"]["href"]) == (game.name, league.path)


def test_unlisting_the_bundled_pack_breaks_no_link_and_survives_a_restart(game, league, act):
    visitor = Player()
    before = visitor.see(game.calculator, game.link)
    assert "until you open the site on another" in act("unlist", game.bundled)
    assert game.bundled in offered(visitor, game)
    act("open_site_on", league.slug)
    load_bundled_packs()
    assert game.bundled not in offered(visitor, game)
    name = Pack.objects.get(slug=game.bundled).name_fr
    for link in (game.link, game.link | {"pack": name}):
        after = visitor.see(game.calculator, link)
        assert (after.text("sentence"), after.fields["pack"]) == (before.text("sentence"), before.fields["pack"])


@only_heroes
def test_the_api_keeps_its_default(game, league, act):
    act("open_site_on", league.slug)
    act("unlist", "starter")
    body = {"attacker": {"hero": "tisonne"}, "defender": {"hero": "grondin"}, "skill": "cinder-lance"}
    choose(visitor := Player(), game, "proving-ground")
    assert visitor.post("/api/v1/calc", body, content_type="application/json").json()["pack"] == "starter"


def test_the_admin_refuses_a_private_pack_two_packs_and_an_outsider(game, league, act):
    assert "one pack for each game" in act("open_site_on", league.slug, game.bundled)
    Player().post("/admin/packs/pack/", {"action": "open_site_on", "_selected_action": Pack.objects.last().pk})
    league.post("share", {"shared": "no"})
    assert "has not shared it" in act("open_site_on", league.slug)
    league.post("share", {"shared": "yes"})
    assert opens_on(Player(), game) == game.bundled


@pytest.mark.parametrize("loss", ["private", "deleted", "removed", "erased"])
def test_a_pack_that_is_lost_gives_way_to_the_bundled_one(game, league, act, loss):
    choose(fan := Player(), game, league.slug)
    act("open_site_on", league.slug)
    act("unlist", game.bundled)
    if loss == "private":
        league.post("share", {"shared": "no"})
    elif loss == "deleted":
        league.post("delete")
    else:
        act("remove", league.slug)
        if loss == "erased":
            act("erase", league.slug)
    for visitor in (Player(), fan):
        assert opens_on(visitor, game) == game.bundled
        assert league.slug not in offered(visitor, game)
    warns = f"The site opens on {game.bundled} for as long as" in act.client.get("/admin/packs/pack/").text
    assert warns == (loss != "erased")


@only_heroes
def test_the_sites_pack_outlives_its_owners_data(game, league, act):
    act("open_site_on", league.slug)
    league.author.post("/delete-my-data", {"sure": "1"})
    assert Access.objects.get(pack__slug=league.slug).owner is None
    assert opens_on(Player(), game) == league.slug


def test_a_choice_is_remembered_and_a_link_is_none(game, league):
    visitor = Player()
    linked = visitor.see(game.calculator, {"pack": league.slug})
    visitor.see(game.calculator, linked.fields)  # an update, on the link's pack
    assert opens_on(visitor, game) == game.bundled
    choose(visitor, game, league.slug)
    assert opens_on(visitor, game) == league.slug
    assert visitor.see(game.calculator, game.link)["catalogue"].slug == game.bundled
    response = visitor.get(game.calculator)
    assert "no-store" in response["Cache-Control"]
    assert Player().see(response.url)["catalogue"].slug == league.slug
    choose(visitor, game, game.bundled)
    assert opens_on(visitor, game) == game.bundled


def test_an_owner_starts_on_their_private_pack_until_they_delete_it(game):
    pack = Author("a" * 40).start(game.document)
    assert Screen(pack.post("use"))["catalogue"].slug == pack.slug
    assert opens_on(pack.author, game) == pack.slug
    outsider = Player()
    assert outsider.post(f"{pack.path}/use").status_code == 404
    assert Screen(outsider.post(f"{pack.path}@{pack.revision}/use", follow=True))["catalogue"].slug == pack.slug
    assert opens_on(outsider, game) == game.bundled
    pack.post("delete")
    assert opens_on(pack.author, game) == game.bundled


def test_the_list_of_packs_marks_the_one_in_use_and_changes_it_in_one_tap(game, league, act):
    act("open_site_on", league.slug)
    player, address = Player(), reverse(GAME_PAGES[game.name].packs_view)
    bundled = GAMES[game.name].default_pack
    assert {f"use-{league.slug}", f"use-{bundled}"} & player.see(address).attributes.keys() == {f"use-{bundled}"}
    assert player.post(f"/packs/{bundled}/use", {"then": "browse"}).url == f"/packs/{bundled}"
    assert {f"use-{league.slug}", f"use-{bundled}"} & player.see(address).attributes.keys() == {f"use-{league.slug}"}
    copy = player.post(f"/packs/{bundled}/copy").url
    assert player.see(address)["in_use"] == copy.removeprefix("/packs/")


def test_starting_a_team_is_a_choice_that_is_forgotten_with_the_device(game, league):
    visitor = Player("b" * 40)
    visitor.post(f"{game.teams}/new", {"pack": league.slug})
    assert opens_on(visitor, game) == league.slug
    visitor.post("/delete-my-data", {"sure": "1"})
    assert opens_on(visitor, game) == game.bundled


def test_a_cookie_of_junk_or_of_the_other_game_is_ignored(game):
    for junk in ("starter" if game is SKIRMISH else "frontier", "no-such-pack", "\0", "a" * 3000):
        visitor = Player()
        visitor.cookies[f"pack_{game.name}"] = junk
        assert opens_on(visitor, game) == game.bundled


@only_heroes
def test_every_tool_follows_a_choice_made_for_a_battle(game):
    visitor = Player("b" * 40)
    visitor.post("/new-battle", visitor.see("/new-battle", {"pack": "proving-ground"}).fields)
    assert opens_on(visitor, game) == "starter"
    visitor.post("/new-battle", visitor.see("/new-battle").fields | {"pack": "proving-ground"})
    for path in ("/", "/roster", "/duel", "/reveal", "/teams/import"):
        assert visitor.see(path)["catalogue"].slug == "proving-ground", path
    assert visitor.see("/new-battle", {"terrain": "bloom"}).fields["pack"] == "starter"
    visitor.make({"hero": "tisonne"}, pack="starter")
    assert [visitor.see("/new-battle").fields[name] for name in ("ours", "pack")] == ["", "proving-ground"]
    team = visitor.make({"hero": "galet"})
    visitor.make({"hero": "grondin"}, pack="starter")
    assert visitor.see("/new-battle").fields["ours"] == team.key


@only_heroes
def test_a_form_with_no_menu_still_carries_its_pack(game, league, act):
    act("open_site_on", league.slug)
    act("unlist", "starter", "proving-ground", "oddities")
    for path in ("/new-battle", "/teams/import"):
        page = Player().see(path)
        assert (page.text("pack"), page.fields["pack"]) == (None, league.slug)


@only_skirmish
def test_the_skirmish_pages_use_the_packs_own_cards(game, league, act):
    act("open_site_on", league.slug)
    state = Player().see("/skirmish").state
    assert (state["attacker.unit"], state["weapon.card"], state["target.unit"]) == ("scout", "revolver", "hound")
    assert "League" in Screen(Player().post("/warbands/import", {"text": "Scout"})).text("preview")


def test_an_empty_pack_still_opens_on_a_result(game, act):
    publish(empty_pack("Empty", game.name) | {"slug": "empty"})
    act("open_site_on", "empty")
    assert opens_on(Player(), game) == "empty"


def test_the_example_is_a_pair_with_exact_damage():
    def heroes(document):
        page = Player().see("/", {"pack": publish(document | {"slug": "crowd"}).catalogue.slug})
        assert page.text("sentence")
        return page.state["a.hero"], page.state["d.hero"]

    assert heroes(crowd(1)) == ("hero-0", "hero-0")
    document = crowd(5)
    document["heroes"][0] |= {"skills": [], "type": "odd"}
    document["types"][1]["takes"] = {"odd": 0}
    document["heroes"][1]["passive"] = {"name": "Vague", "description": "Does something."}
    document["heroes"][3]["passive"] = {"name": "Ghost", "effects": [{"do": "immune", "to": "attacks"}]}
    assert heroes(document) == ("hero-2", "hero-4")


def test_the_front_page_costs_one_query_more_than_a_link(game, django_assert_max_num_queries):
    visitor = Player()
    visitor.get(game.calculator)
    with django_assert_max_num_queries(4) as for_a_link:
        visitor.get(game.calculator, game.link)
    with django_assert_max_num_queries(len(for_a_link) + 1):
        visitor.get(game.calculator)


def test_an_open_tab_leaves_a_bare_address_on_the_sites_pack(game, league, act):
    act("open_site_on", league.slug)
    assert Player().see(game.calculator, {"tab": "results", "panel": "how"})["catalogue"].slug == league.slug
