"""Each game's form, by its name."""

from collections.abc import Mapping
from typing import Any

from workshop.entry_form import EntryForm
from workshop.heroes.form import HeroForm
from workshop.skirmish.form import CardForm

FORMS: Mapping[str, type[EntryForm[Any]]] = {"heroes": HeroForm, "skirmish": CardForm}
