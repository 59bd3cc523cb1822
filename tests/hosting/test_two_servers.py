import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.hosting.guest import HEROES, Guest
from tests.server import running_site


def test_two_servers_that_start_together_are_one_site(new_database, redis, tmp_path_factory):
    variables = new_database("postgresql").variables | {"ESCOUADE_SECRET_KEY": "k" * 50}
    variables["REDIS_URL"] = f"{redis.url}?socket_timeout=10&socket_connect_timeout=10"  # for a busy machine
    variables["ESCOUADE_RATE_LIMIT"] = "heavy=4/hour"
    starts = [running_site(tmp_path_factory.mktemp("home"), workers=1, **variables) for _ in range(2)]
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            first, second = pool.map(stack.enter_context, starts)
        here = Guest(first)
        there = here.on(second)

        assert there.ask(here.save_team("Night watch").headers["Location"]).status == 200
        assert there.name_of_share(here.share("Day watch").json["code"]) == "Day watch"

        pack = here.post("/new-pack", source="starter").headers["Location"]
        here.post(f"{pack}/share", shared="yes")
        route = f"/api/v1{pack}/items/gift"
        assert there.ask(route).status == 404  # so it has the first revision in its cache
        base = re.search('name="base" value="([^"]+)"', here.ask(f"{pack}/new/items").text)[1]
        assert here.post(f"{pack}/new/items", base=base, name="Gift", do="save").status == 302
        assert there.ask(route).json["slug"] == "gift"

        assert [guest.teams for guest in (here, there) * 2] == [{"Night watch": HEROES}] * 4
        assert [guest.ask("/teams/download").status for guest in (here, there)] == [429, 429]
        redis.stop()
        assert [guest.ask("/teams/download").status for guest in (here, there)] == [200, 200]
