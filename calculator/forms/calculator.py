"""The calculator's form: query parameters parsed into one calculation for each skill."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from calculator.forms import state as states
from calculator.forms.fields import CalculatorFields, hp_of_share
from calculator.forms.state import ADJUSTMENTS
from calculator.resolve import Calculation, Resolver, unlearned_skill_warnings
from calculator.schemas import ROLES, AdjustRequest, FieldRequest, InlineSkill, SideRequest
from calculator.wording import hero_names
from core.faults import Fault, Path, faults_of
from core.wording.faults import fault_advice, fault_message
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.engine.entries import Hero, Item, Skill, Trait
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import MAX_USES, NO_TYPE, STAGED_STATS, STATS, UNLIMITED_USES

M = TypeVar("M", bound=BaseModel)

# The fields of a custom skill that have their own input. A fault in any other is shown on its JSON field.
_SKILL_FIELDS = ("type", "name", "category", "power", "strikes", "uses", "priority", *ADJUSTMENTS)


@dataclass
class ParsedSide:
    """As much of a side as could be parsed. The editor shows it even when another field has an error."""

    prefix: str
    request: SideRequest | None = None
    side: Side | None = None
    hero: Hero | None = None
    item: Item | None = None
    trait: Trait | None = None
    warnings: Sequence[Fault] = ()


@dataclass
class ParsedSlot:
    """One of a side's four skill slots. It has a calculation if neither it nor either side has an error."""

    side: int
    name: str  # the field's name, such as a.skill1
    skill: Skill | None = None
    calculation: Calculation | None = None
    has_unlimited_uses: bool = False  # true for a custom skill whose uses are left empty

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
        self.sides = [self._side(prefix) for prefix in PREFIXES]
        self.names = hero_names([side.hero for side in self.sides])
        self._terrain = self._parse_terrain()
        # An error up to here withholds every figure. One in a skill withholds only that skill's.
        self._can_calculate = not self.fields.errors()
        self.slots = [self._slot(side, f"{prefix}.{slot}") for side, prefix in enumerate(PREFIXES) for slot in SLOTS]
        filled = [slot for slot in self.slots if self.state[slot.name]]
        self.shown = next((slot for slot in filled if slot.code == self.state.get("show")), next(iter(filled), None))
        self.params = {name: self.state.pop(name, "") for name in page_params}
        unknown = self._clean_state()
        self.ignored_params = [] if states.is_submitted(given) else unknown
        self.query = states.to_query(self.state)

    def query_with(self, changes: states.State) -> str:
        return states.to_query(self.state | changes)

    def _load_state(self, given: states.State) -> None:
        """Find the pack, and build the state from the parameters, the pressed button and the defaults."""
        state = states.apply_edits(given)
        pack = state.get("pack", "").strip() or DEFAULT_PACK
        found = self._repository.find(Catalogue, pack)
        self.latest = _latest_revision(pack, self._repository)
        self.catalogue = catalogue = self.latest if isinstance(found, Fault) else found
        self.pack_changed = states.is_submitted(given) and given["was.pack"] != pack
        if self.pack_changed:
            state = states.move_to_pack(state, catalogue)
        self.state = states.fill_defaults(states.refit_builds(state, given, catalogue), catalogue)
        self.fields = fields = CalculatorFields(self.state)
        if isinstance(found, Fault):
            fields.error("pack", fault_advice(found))
        else:
            self.state["pack"] = catalogue.pinned
        names_a_side = any(key.startswith(("a.", "d.")) for key in state)
        for prefix in PREFIXES:
            if names_a_side and not self.pack_changed and not state.get(f"{prefix}.hero"):
                fields.note(f"{prefix}.hero", _("The link names no hero here, so one was picked. Was it cut short?"))

    def _clean_state(self) -> list[str]:
        """Make the state fit for a link, and return the unknown parameters that were dropped from it."""
        known = self.fields.known | {"pack", "show", "heat", *states.ORIGIN_FIELDS, *states.EXAMPLE_MARKERS}
        unknown = [key for key in self.state if key not in known]
        for key in unknown:
            del self.state[key]
        for parsed in self.sides:
            # Clear `entering=0` once no hazard is left, or it would disable those that are added later.
            if parsed.side and not parsed.side.hazards and not parsed.side.entering:
                self.state.pop(f"{parsed.prefix}.entering", None)
        self.state["show"] = self.shown.code if self.shown else states.FIRST_SHOWN
        return unknown

    def _side(self, prefix: str) -> ParsedSide:
        def field_of(path: Path) -> str:
            if path[0] == "hero" and len(path) > 1:
                name = path[2] if path[1] == "stats" and len(path) > 2 else path[1]
                return f"{prefix}.hero.{name if name in (*STATS, 'type', 'name') else 'more'}"
            if path[0] == "item" and len(path) > 1:
                return f"{prefix}.item.more"
            return f"{prefix}.hp" if path[0] == "hp_percent" else ".".join(map(str, (prefix, *path)))

        request = self._validate(SideRequest, lambda: self._side_body(prefix), field_of)
        if request is None:
            return ParsedSide(prefix)
        resolver = Resolver(self.catalogue, self._repository.suggester)
        side, _skills = resolver.side(request, ())
        if (share := self.fields.hp_share(f"{prefix}.hp")) is not None:
            if not 0 < share <= 1:
                self.fields.error(f"{prefix}.hp", _("HP left must be more than 0, and no more than max HP."))
            elif side:
                side = side._replace(hp=hp_of_share(share, side.stats["hp"]))
                request = request.model_copy(update={"hp": side.hp})
        self._report(resolver.faults, field_of)
        for warning in resolver.warnings:
            self.fields.note(field_of(warning.path), fault_message(warning))
        if side:
            return ParsedSide(prefix, request, side, side.hero, side.item, side.trait, resolver.warnings)
        hero = resolver.entry("heroes", Hero, request.hero, ())
        item = resolver.entry("items", Item, request.item, ()) if request.item else None
        return ParsedSide(prefix, request, None, hero, item, self.catalogue.traits.get(str(request.trait)))

    def _side_body(self, prefix: str) -> dict[str, Any]:
        fields = self.fields
        hp = fields.text(f"{prefix}.hp") or ""
        hp_key = "hp_percent" if hp.endswith("%") else "hp"
        item: Any = fields.text(f"{prefix}.item")
        return {
            "hero": self._hero_body(f"{prefix}.hero"),
            "item": fields.json_object(f"{prefix}.item.more") if item == CUSTOM else item,
            "trait": fields.text(f"{prefix}.trait"),
            "points": {stat: fields.points(f"{prefix}.points.{stat}") for stat in STATS},
            "stages": {stat: fields.integer(f"{prefix}.stages.{stat}") for stat in STAGED_STATS},
            "status": fields.text(f"{prefix}.status"),
            hp_key: fields.integer(f"{prefix}.hp", "%") if fields.hp_share(f"{prefix}.hp") is None else None,
            "entering": fields.flag(f"{prefix}.entering"),
            "exhausted": fields.flag(f"{prefix}.exhausted"),
            "hazards": {
                slug: fields.integer(key)
                for slug in self.catalogue.hazards
                if (key := f"{prefix}.hazards.{slug}") in fields.state
            },
            "spent": [kind for kind in ("item", "passive") if fields.flag(f"{prefix}.spent.{kind}")],
        }

    def _hero_body(self, name: str) -> Any:
        fields = self.fields
        if (slug := fields.text(name)) != CUSTOM:
            return slug
        # A bad stat already has its error. Use 1 in its place, so that the other fields are still checked.
        stats = {stat: fields.integer(f"{name}.{stat}") for stat in STATS}
        stats |= {stat: 1 for stat in STATS if fields.has_error(f"{name}.{stat}")}
        return self._inline(name) | {"stats": stats}

    def _inline(self, name: str) -> dict[str, Any]:
        fields, label = self.fields, self.fields.text(f"{name}.name")
        named = {"name": label} if label else {}
        return fields.json_object(f"{name}.more") | named | {"type": fields.text(f"{name}.type") or NO_TYPE}

    def _parse_terrain(self) -> tuple[str | None, int]:
        def body() -> dict[str, Any]:
            return {"terrain": self.fields.text("terrain"), "terrain_turns": self.fields.integer("terrain_turns")}

        resolver = Resolver(self.catalogue, self._repository.suggester)
        terrain = resolver.terrain(self._validate(FieldRequest, body, lambda path: str(path[0])) or FieldRequest(), ())
        self._report(resolver.faults, lambda path: str(path[0]))
        return terrain

    def _slot(self, side: int, name: str) -> ParsedSlot:
        def field_of(path: Path) -> str:
            return f"{name}.{path[0] if path[0] in _SKILL_FIELDS else 'more'}" if path else name

        fields, slot = self.fields, ParsedSlot(side, name)
        if (slug := fields.text(name)) is None:
            return slot
        given = self._validate(InlineSkill, lambda: self._skill_body(name), field_of) if slug == CUSTOM else slug
        adjust = self._validate(AdjustRequest, lambda: self._adjust_body(name), field_of)
        uses_left = fields.integer(f"{name}.uses_left")
        if given is None:
            return slot
        resolver = Resolver(self.catalogue, self._repository.suggester)
        slot.skill = skill = resolver.entry("skills", Skill, given, ())
        if skill:
            slot.has_unlimited_uses = slug == CUSTOM and not fields.state[f"{name}.uses"].strip()
            resolver.within(uses_left, 1, MAX_USES if slot.has_unlimited_uses else skill.uses, ("uses_left",))
        self._report(resolver.faults, field_of)
        if skill and adjust and self._can_calculate and not any(key.startswith(name) for key in fields.errors()):
            uses = uses_left or (UNLIMITED_USES if slot.has_unlimited_uses else skill.uses)
            slot.calculation = self._calculation(side, skill, uses, adjust)
        return slot

    def _calculation(self, side: int, skill: Skill, uses: int, adjust: AdjustRequest) -> Calculation:
        user, foe = self.sides[side], self.sides[1 - side]
        assert user.side
        assert foe.side
        sides = (user.side._replace(exhausted=False), foe.side)
        scenario = Scenario(self.catalogue, sides, skill, uses, *self._terrain, adjust.as_adjust())
        warnings = [w.under(role) for role, parsed in zip(ROLES, (user, foe), strict=True) for w in parsed.warnings]
        return Calculation(self.catalogue, scenario, warnings + unlearned_skill_warnings(scenario))

    def _skill_body(self, name: str) -> dict[str, Any]:
        fields = self.fields
        body = {key: fields.integer(f"{name}.{key}") for key in ("uses", "priority")}
        body["power"] = fields.integer(f"{name}.power", "%")
        category, strikes = fields.text(f"{name}.category"), fields.strikes(f"{name}.strikes")
        if category == "effect":
            body["power"] = None
        return self._inline(name) | body | {"category": category, "strikes": strikes}

    def _adjust_body(self, name: str) -> dict[str, Any]:
        return {
            "stab": self.fields.flag(f"{name}.stab"),
            "effectiveness": self.fields.effectiveness(f"{name}.effectiveness"),
            "multipliers": self.fields.multipliers(f"{name}.multipliers"),
        }

    def _validate(self, schema: type[M], body: Callable[[], Any], field_of: Callable[[Path], str]) -> M | None:
        """Validate `body()`. A field with an error then reads as empty, so a second try recovers the other fields."""
        for _attempt in range(2):
            try:
                return schema.model_validate(body())
            except ValidationError as error:
                self._report(faults_of(error), field_of)
        return None

    def _report(self, faults: Iterable[Fault], field_of: Callable[[Path], str]) -> None:
        for fault in faults:
            self.fields.error(field_of(fault.path), fault_advice(fault, self.catalogue))


def _latest_revision(asked: str, repository: PackRepository) -> Catalogue:
    """Return the pack's latest revision, or else the default pack's: the page needs some pack to show its errors."""
    for name in (asked, DEFAULT_PACK):
        if isinstance(found := repository.find_latest(Catalogue, name), Catalogue):
            return found
    raise Http404
