"""The names that people's bookmarks, scripts and servers rely on, as this version has them."""

import re

from django.contrib.admindocs.views import simplify_regex
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from escouade.environment import Environment
from tests.conftest import ROOT


def surface():
    return {"pages": sorted(_pages(get_resolver())), "commands": sorted(_commands()), "settings": sorted(_settings())}


def _pages(resolver, prefix=""):
    """With a `*` for each variable part. The API has its own document, and the admin's addresses are Django's."""
    for each in resolver.url_patterns:
        address = prefix + simplify_regex(str(each.pattern)).lstrip("/")
        if isinstance(each, URLResolver) and not each.namespace:
            yield from _pages(each, address)
        else:
            yield "/" + re.sub("<[^>]*>", "*", address).replace("\\", "")


def _commands():
    usual = BaseCommand().create_parser("", "")._option_string_actions
    for name, app in get_commands().items():
        if (ROOT / app).is_dir():
            actions = load_command_class(app, name).create_parser("escouade", name)._actions
            # With all that it requires, so that a new requirement shows as a loss.
            needs = [a.option_strings[:1] or ["ARGUMENT"] * int(a.nargs or 1) for a in actions if _is_needed(a)]
            yield " ".join([name, *(word for words in needs for word in words)])
            for action in actions:
                for flag in set(action.option_strings) - usual.keys():
                    yield from (f"{name} {flag} {value}".strip() for value in ["", *(action.choices or ())])


def _is_needed(action):
    return action.required and action.nargs not in ("?", "*")


def _settings():
    """The variables that are both declared and used by the settings."""
    used = re.findall(r"\benv\.(\w+)", (ROOT / "escouade" / "settings.py").read_text("utf-8"))
    return Environment.model_fields.keys() & used
