"""Editors that really are simultaneous, on several workers."""

import json
import re
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlencode

EDITORS = 6
TYPES = ["plain", "fire", "water", "leaf", "volt", "stone"]


def test_simultaneous_editors_lose_nothing(site):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())

    def ask(address, fields=None):
        with browser.open(address, fields and urlencode(fields).encode(), timeout=60) as response:
            return response.url, response.read().decode()

    def hidden(address, name):
        return {name: re.search(f'name="{name}" value="([^"]+)"', ask(address)[1])[1]}

    token = hidden(f"{site.url}/new-pack", "csrfmiddlewaretoken")
    pack, _ = ask(f"{site.url}/new-pack", token | {"source": "proving-ground"})
    form, together = token | hidden(f"{pack}/chart", "base"), Barrier(EDITORS)

    def edit(number):
        together.wait(60)
        ask(f"{pack}/chart", form | {f"shade.{TYPES[number]}": "0.5"})
        ask(f"{pack}/new/items", form | {"name": f"Gift {number}", "do": "save"})

    with ThreadPoolExecutor(EDITORS) as pool:
        list(pool.map(edit, range(EDITORS)))
    document = json.loads(ask(f"{pack}/download.json")[1])
    assert document["types"][-1]["takes"] == dict.fromkeys(TYPES, 0.5) | {"shade": 2}
    assert sorted(item["name"] for item in document["items"][15:]) == [f"Gift {n}" for n in range(EDITORS)]
