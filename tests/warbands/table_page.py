"""A player at the table, who taps only the buttons that the page shows."""

import re
from html import unescape

from owners.device import Device
from teambuilder.skirmish.store import store
from tests.warbands.bands import lineup


class Seat:
    """One open page."""

    def __init__(self, player, team, **query):
        self.player, self.team, self.path = player, team, f"/warbands/{team.key}/table"
        self.show(player.get(self.path, query))

    def show(self, response):
        assert response.status_code == 200
        self.response, self.html = response, response.content.decode()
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

    def tap(self, *buttons):
        for button in buttons:
            self.send(self.form(button))
        return self

    def text(self, element, tag="div"):
        inside = re.search(f' id="{element}"[^>]*>(.*?)</{tag}>', self.html, re.DOTALL)[1]
        return " ".join(unescape(re.sub("<[^>]*>", " ", inside)).split())

    def row(self, model):
        return self.text(f"row-{model}")

    @property
    def news(self):
        return self.text("news")


def sit(player, *units, model=1, **more):
    team = store.create_team(Device(player.token).owner_to_write(), lineup(*units, **more), once="")
    return Seat(player, team, model=model)
