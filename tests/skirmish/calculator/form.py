"""The skirmish calculator's form, as a browser with no JavaScript would submit it."""

from urllib.parse import urlencode

from django.test import Client

from tests.calculator.page.conftest import Page


class Form(Page):
    def __init__(self, response):
        self.pairs = []  # a name may come more than once
        super().__init__(response)

    def handle_starttag(self, tag, attrs):
        self.fields = {}
        super().handle_starttag(tag, attrs)
        self.pairs += self.fields.items()

    @property
    def link(self):
        """Its parameters after the pack."""
        return self.attributes["copy-link"]["href"].partition("&")[2].rpartition("&preview=")[0]

    def submit(self, changes=(), button=None):
        changes = dict(changes) | ({"do": self.attributes[button]["value"]} if button else {})
        return open_page(urlencode([*(pair for pair in self.pairs if pair[0] not in changes), *changes.items()]))


def open_page(query):
    return Form(Client().get(f"/skirmish?{query}", follow=True))
