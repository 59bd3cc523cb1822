"""The calculator's form: query parameters parsed into one calculation for each skill."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from calculator.forms import state as states
from calculator.forms.fields import CalculatorFields
from calculator.forms.parser import EntryParser, skill_field
from calculator.resolve import Calculation, unlearned_skill_warnings
from calculator.schemas import ROLES, AdjustRequest, FieldRequest
from calculator.sequence.form import ParsedSequence
from calculator.sequence.state import is_step_key
from calculator.wording import hero_names
from core.faults import Fault
from core.wording.faults import fault_with_suggestions
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.links import PREFIXES, SLOTS
from rules.engine.entries import Skill
from rules.engine.scenario import Scenario
from rules.engine.terms import UNLIMITED_USES


@dataclass
class ParsedSlot:
    """One of a side's four skill slots. It has a calculation if neither it nor either side has an error."""

    side: int
    name: str  # the field's name, such as a.skill1
    skill: Skill | None = None
    in_play: Skill | None = None  # see `ParsedSkill`
    has_unlimited_uses: bool = False
    calculation: Calculation | None = None

    @property
    def code(self) -> str:
        """The slot's value in the `show` parameter, such as a1."""
        return self.name[0] + self.name[-1]


class ParsedForm:
    """Parses the fields with the API's schemas, resolves each name once, and puts every fault beside its field.

    `page_params` names the parameters that a page reads for itself. They go to `params`, and not to `state`.
    """

    def __init__(self, request: HttpRequest, page_params: tuple[str, ...] = ()) -> None:
        given = {key: str(value) for key, value in request.GET.dict().items()}
        self._repository = PackRepository()
        self._load_state(given)
        self._parser = EntryParser(self.fields, self.catalogue, self._repository.suggester)
        self.sides = [self._parser.side(prefix) for prefix in PREFIXES]
        self.names = hero_names([side.hero for side in self.sides])
        self.terrain = self._parse_terrain()
        # An error up to here withholds every figure. One in a skill withholds only that skill's.
        self.can_calculate = not self.fields.errors()
        self.slots = [self._slot(side, f"{prefix}.{slot}") for side, prefix in enumerate(PREFIXES) for slot in SLOTS]
        filled = [slot for slot in self.slots if self.state[slot.name]]
        self.shown = next((slot for slot in filled if slot.code == self.state.get("show")), next(iter(filled), None))
        skills, attacker = {slot.name: slot.in_play for slot in self.slots}, self.sides[0].side
        self.sequence = ParsedSequence(self.state, self.catalogue, self._repository.suggester, attacker, skills)
        self.params = {name: self.state.pop(name, "") for name in page_params}
        unknown = self._clean_state()
        self.ignored_params = [] if states.is_submitted(given) else unknown
        self.query = states.to_query(self.state)

    def query_with(self, changes: states.State) -> str:
        return states.to_query(self.state | changes)

    def _load_state(self, given: states.State) -> None:
        """Find the pack, and build the state from the parameters, the pressed button and the defaults."""
        pack = given.get("pack", "").strip() or DEFAULT_PACK
        found = self._repository.find(Catalogue, pack)
        self.latest = _latest_revision(pack, self._repository)
        self.catalogue = catalogue = self.latest if isinstance(found, Fault) else found
        self.pack_changed = states.is_submitted(given) and given["was.pack"] != pack
        given, picks = states.take_picks(given, catalogue)
        state = states.apply_edits(given, picks)
        if self.pack_changed:
            state = states.move_to_pack(state, catalogue)
        state = states.end_hero_buffs(state, given, catalogue)
        # A link that names a hero, or part of one, gets nothing that it does not name.
        if self.pack_changed or not any(key.startswith(("a.", "d.")) and key[2:] != "team" for key in state):
            state = states.start_from_sets(state, catalogue)
        self.state = states.fill_defaults(state, catalogue)
        self.lost_sequence = (self.pack_changed or given.get("do") == "swap") and any(map(is_step_key, given))
        self.fields = fields = CalculatorFields(self.state)
        if isinstance(found, Fault):
            fields.error("pack", fault_with_suggestions(found))
        else:
            self.state["pack"] = catalogue.pinned
        for prefix in PREFIXES:
            if catalogue.heroes and not state.get(f"{prefix}.hero"):
                fields.note(f"{prefix}.hero", _("The link names no hero here, so one was picked. Was it cut short?"))

    def _clean_state(self) -> list[str]:
        """Make the state fit for a link, and return the unknown parameters that were dropped from it."""
        known = self.fields.known | {"pack", "show", "heat", *states.ORIGIN_FIELDS}
        unknown = [key for key in self.state if key not in known and key not in self.sequence.known]
        for key in unknown:
            del self.state[key]
        for parsed in self.sides:
            # Clear `entering=0` once no hazard is left, or it would disable those that are added later.
            if parsed.side and not parsed.side.hazards and not parsed.side.entering:
                self.state.pop(f"{parsed.prefix}.entering", None)
        self.state["show"] = self.shown.code if self.shown else states.FIRST_SHOWN
        return unknown

    def _parse_terrain(self) -> tuple[str | None, int]:
        def body() -> dict[str, Any]:
            return {"terrain": self.fields.text("terrain"), "terrain_turns": self.fields.integer("terrain_turns")}

        resolver = self._parser.resolver()
        request = self._parser.validate(FieldRequest, body, lambda path: str(path[0]))
        terrain = resolver.terrain(request or FieldRequest(), ())
        self._parser.report(resolver.faults, lambda path: str(path[0]))
        return terrain

    def _slot(self, side: int, name: str) -> ParsedSlot:
        fields, field_of = self.fields, partial(skill_field, name)
        if fields.text(name) is None:
            return ParsedSlot(side, name)
        parsed = self._parser.skill(name)
        slot, skill = ParsedSlot(side, name, parsed.skill, parsed.in_play, parsed.has_unlimited_uses), parsed.skill
        adjust = self._parser.validate(AdjustRequest, lambda: self._adjust_body(name), field_of)
        uses_left = fields.integer(f"{name}.uses_left")
        if skill and slot.in_play:
            resolver = self._parser.resolver()
            resolver.within(uses_left, 1, slot.in_play.uses, ("uses_left",))
            self._parser.report(resolver.faults, field_of)
        if skill and adjust and self.can_calculate and not any(key.startswith(name) for key in fields.errors()):
            uses = uses_left or (UNLIMITED_USES if slot.has_unlimited_uses else skill.uses)
            slot.calculation = self._calculation(side, skill, uses, adjust)
        return slot

    def _calculation(self, side: int, skill: Skill, uses: int, adjust: AdjustRequest) -> Calculation:
        user, foe = self.sides[side], self.sides[1 - side]
        assert user.side
        assert foe.side
        sides = (user.side._replace(exhausted=False), foe.side)
        scenario = Scenario(self.catalogue, sides, skill, uses, *self.terrain, adjust.as_adjust())
        warnings = [w.under(role) for role, parsed in zip(ROLES, (user, foe), strict=True) for w in parsed.warnings]
        return Calculation(self.catalogue, scenario, warnings + unlearned_skill_warnings(scenario))

    def _adjust_body(self, name: str) -> dict[str, Any]:
        return {
            "stab": self.fields.flag(f"{name}.stab"),
            "effectiveness": self.fields.effectiveness(f"{name}.effectiveness"),
            "multipliers": self.fields.multipliers(f"{name}.multipliers"),
        }


def _latest_revision(asked: str, repository: PackRepository) -> Catalogue:
    """Return the pack's latest revision, or else the default pack's: the page needs some pack to show its errors."""
    for name in (asked, DEFAULT_PACK):
        if isinstance(found := repository.find_latest(Catalogue, name), Catalogue):
            return found
    raise Http404
