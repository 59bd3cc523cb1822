from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import pytest

RECRUITS = {"pack": "proving-ground", "a.hero": "recrue", "d.hero": "recrue", "a.skill1": "strike"}
_VOID = {"input", "meta", "link", "img", "br"}


class Page(HTMLParser):
    """What a browser would make of a response: the text under each id, and the fields that the form would submit."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.response, self.html = response, response.content.decode()
        self.fields, self.attributes, self._texts, self._open, self._select = {}, {}, {}, [], None
        self.feed(self.html)

    def text(self, element_id):
        """None if there is no such element."""
        return " ".join("".join(self._texts[element_id]).split()) if element_id in self._texts else None

    def remark(self, field):
        return self.text(f"{field.replace('.', '-')}-remark")

    @property
    def state(self):
        """The parameters of the page's own link."""
        return parameters(self.attributes["copy-link"]["href"].rpartition("&preview=")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "id" in attrs:
            assert attrs["id"] not in self._texts, f"two elements are called {attrs['id']}"
            self._texts[attrs["id"]], self.attributes[attrs["id"]] = [], attrs
        if tag not in _VOID:
            self._open.append(attrs.get("id"))
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif tag == "input" and "name" in attrs and (attrs["type"] in ("text", "hidden") or "checked" in attrs):
            self.fields[attrs["name"]] = attrs.get("value", "")

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._open.pop()

    def handle_data(self, data):
        for element_id in filter(None, self._open):
            self._texts[element_id].append(data)


def parameters(url):
    return dict(parse_qsl(urlsplit(url).query, keep_blank_values=True))


@pytest.fixture
def visit(client, db):
    """By default, Strike between two Recruits: 42 damage of 200 HP."""

    def get(changes=(), path="/", base=RECRUITS):
        return Page(client.get(path, base | dict(changes)))

    return get


@pytest.fixture
def submit(client, db):
    """Submits a page's form as a browser with no JavaScript would, after some changes or a button's press."""

    def send(page, changes=(), button=None, path="/"):
        pressed = {page.attributes[button]["name"]: page.attributes[button]["value"]} if button else {}
        return Page(client.get(path, page.fields | dict(changes) | pressed, follow=True))

    return send
