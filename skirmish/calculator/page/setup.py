"""From a request's parameters to a state, its pack and its reading."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

from django.http import Http404, HttpRequest

from core.faults import Fault
from core.pages.fields import Fields
from core.wording.faults import fault_advice
from packs.repository import PackRepository
from skirmish.calculator.page import state as states
from skirmish.calculator.page.edits import edited, moved_to, pressed, with_ratings_split
from skirmish.calculator.page.reading import Reading
from skirmish.calculator.page.sheet import Sheet
from skirmish.calculator.page.typed import typed_in
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK, SkirmishCatalogue

_NOT_STATE = re.compile(r"lang|utm_.*|fbclid|gclid")


@dataclass
class Setup:
    reading: Reading
    current: SkirmishCatalogue  # the pack's current revision, which the link's may not be
    is_submitted: bool
    pack_changed: bool
    left_out: list[str]  # parameters that mean nothing here
    is_filled_in: bool  # the link lacks a weapon or a target


def set_up(request: HttpRequest) -> Setup:
    repository, was = PackRepository(), request.GET.get("was")
    given, unknown = states.read((name, value) for name, values in request.GET.lists() for value in values)
    state = with_ratings_split(given) if was is None else states.read(parse_qsl(was, keep_blank_values=True))[0]
    catalogue = _catalogue(state.get("pack", ""), repository)
    state = states.with_slugs(states.completed(states.tidied(state)), catalogue)
    asked = given.get("pack", state.get("pack", "")).strip() or DEFAULT_SKIRMISH_PACK
    pack_changed = was is not None and asked != state.get("pack", asked)
    if was is not None:
        state = _after_form(Sheet(state, catalogue), given, request.GET.get("do", ""), repository)
    if pack_changed:
        before, catalogue = Sheet(state, catalogue), _catalogue(asked, repository)
        state = moved_to(before, catalogue)
    fields = Fields(state | {"pack": catalogue.pinned})
    if isinstance(found := repository.find(SkirmishCatalogue, asked), Fault):
        fields.state["pack"] = asked
        fields.error("pack", fault_advice(found))
    left_out = [name for name in unknown if was is None and not _NOT_STATE.fullmatch(name)]
    current = repository.latest(catalogue)
    is_filled_in = was is None and states.is_partial(states.tidied(given))
    return Setup(Reading(fields, catalogue, repository), current, was is not None, pack_changed, left_out, is_filled_in)


def _after_form(before: Sheet, form: states.State, button: str, repository: PackRepository) -> states.State:
    # Counting every factor can be slow, so it is asked for anew after each change.
    state = states.without(edited(before, form), "explain")
    action, _, path = button.partition(":")
    if action == "explain":
        return state | {"explain": "1"}
    if action == "type":
        return typed_in(Reading(Fields(state), before.catalogue, repository), path)
    return states.completed(pressed(Sheet(state, before.catalogue), action, path))


def _catalogue(asked: str, repository: PackRepository) -> SkirmishCatalogue:
    """Failing that revision, the pack's own, and then the default pack: the rest of the state needs one to be shown."""
    for name in filter(None, (asked.strip(), asked.partition("@")[0].strip(), DEFAULT_SKIRMISH_PACK)):
        if isinstance(found := repository.find(SkirmishCatalogue, name), SkirmishCatalogue):
            return found
    raise Http404
