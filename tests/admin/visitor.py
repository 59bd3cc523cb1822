"""The admin, through the test client."""

from django.contrib.messages import get_messages

from packs.canonical import pack_as_dict
from packs.repository import PackRepository
from rules.catalogue import Catalogue


def stored(slug="small"):
    return pack_as_dict(PackRepository().require(Catalogue, slug).pack)


def address(model, rest=""):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/{rest}"


class Operator:
    def __init__(self, client):
        self.client = client

    def found(self, model, **query):
        return [str(row) for row in self.client.get(address(model), query).context["cl"].result_list]

    def open(self, row):
        """Gives a function that sends the form, with some fields changed."""
        path = address(type(row), f"{row.pk}/change/")
        form = self.client.get(path).context["adminform"].form
        shown = {field.name: (field.value() or "").replace("\n", "\r\n") for field in form}
        return lambda **typed: self._errors(self.client.post(path, shown | typed))

    def add(self, model, **typed):
        return self._errors(self.client.post(address(model, "add/"), {"pack": "small"} | typed))

    def act(self, action, rows):
        chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
        return self.client.post(address(type(rows[0])), chosen)

    def confirm(self, question):
        """Gives what the admin then says."""
        self.client.cookies.pop("messages", None)
        response = self.client.post(question.context["address"], {"chosen": question.context["chosen"]})
        return " ".join(map(str, get_messages(response.wsgi_request)))

    def _errors(self, response):
        """By field; none if it was saved."""
        if response.status_code == 302:
            return {}
        errors = response.context["adminform"].form.errors
        assert errors
        return {name: " ".join(texts) for name, texts in errors.items()}
