"""A player at the table, who taps only the buttons that the page shows."""

import json
import re
from html import unescape

from core.owners.device import Device
from skirmish.warbands.store import store
from tests.skirmish.warbands.bands import lineup


class Seat:
    """One open page."""

    def __init__(self, player, team, **query):
        self.player, self.team, self.path = player, team, f"/warbands/{team.key}/table"
        self.show(player.get(self.path, query))

    def show(self, response):
        assert response.status_code == 200
        self.response, self.html = response, response.content.decode()
        self.data = json.loads(re.search('id="table-data"[^>]*>(.*?)</script>', self.html)[1])
        self.html = re.sub('<template id="closed-panels">.*?</template>', "", self.html, flags=re.DOTALL)
        self.fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.html))
        return self

    def open(self, model):
        return self.show(self.player.get(self.path, {"model": model}))

    def attribute(self, element, name):
        found = re.search(f' {name}="([^"]*)"', re.search(f'<[^>]* id="{element}"[^>]*>', self.html)[0])
        return found and unescape(found[1])

    def form(self, button):
        return self.fields | {"do": self.attribute(button, "value")}

    def send(self, form):
        return self.show(self.player.post(self.path, form, follow=True))

    def send_waiting(self, **taps):
        """As the page's script does. Each is a key's value, named by its id. Returns the reasons of those refused."""
        form = {"id": list(taps), "do": list(taps.values()), "game": [self.fields["game"]] * len(taps), "model": 1}
        return self.show(self.player.post(self.path, form, headers={"HX-Request": "true"})).data["refusals"]

    def tap(self, *buttons):
        for button in buttons:
            self.send(self.form(button))
        return self

    def text(self, element, tag="div"):
        end = '<div class="dock-keys"' if element == "news" else f"</{tag}>"
        inside = re.search(f' id="{element}"[^>]*>(.*?){end}', self.html, re.DOTALL)[1]
        return " ".join(unescape(re.sub("<[^>]*>", " ", inside)).split())

    def row(self, model):
        return self.text(f"row-{model}")

    @property
    def news(self):
        return self.text("news").removesuffix("Try again").strip()  # of the script's notice, which is hidden


def sit(player, *units, model=1, **more):
    team = store.create_team(Device(player.token).get_or_create_owner(), lineup(*units, **more), once="")
    return Seat(player, team, model=model)
