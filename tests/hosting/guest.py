"""A player on a real server, over plain HTTP, who follows no redirect."""

import json
import secrets
from contextlib import closing
from http.client import HTTPConnection, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "c" * 32  # any secret will do, if the cookie and the form agree


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Guest:
    def __init__(self, site, token=None, timeout=60):
        self.site, self.token, self.timeout = site, token or secrets.token_hex(20), timeout

    def on(self, site):
        return Guest(site, self.token)

    def ask(self, path, body=None, headers=()):
        headers = {"Cookie": f"device={self.token}; csrftoken={CSRF}"} | dict(headers)
        with closing(HTTPConnection(self.site.url.removeprefix("http://"), timeout=self.timeout)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def post(self, path, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": CSRF})
        return self.ask(path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def save_team(self, name):
        """A 302 to the team's address says that it is saved."""
        return self.post("/teams/import", text=f"=== {name} ===\n\nTisonne\n- Cinder Lance\n\nGrondin", do="save")

    def share(self, name):
        body = json.dumps({"name": name, "members": [{"hero": "tisonne"}]})
        return self.ask("/api/v1/shares", body, {"Content-Type": "application/json"})

    def name_of_share(self, code):
        return self.ask(f"/api/v1/shares/{code}").json["team"]["name"]

    @property
    def teams(self):
        """Each one's heroes, by its name."""
        teams = self.ask("/teams/download").json["teams"]
        return {team["name"]: [member["hero"] for member in team["members"]] for team in teams}


HEROES = ["tisonne", "grondin"]
