"""The page's state, read into the same requests that the API takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from calculator.page.hp_left import hp_of_share, typed_share
from calculator.page.state import ADJUSTMENTS
from calculator.request import AdjustRequest, CalcRequest, FieldRequest, InlineSkill, SideRequest
from calculator.resolve import Question, Reader, resolve
from core.faults import Fault, InvalidInput, Path, faults_of
from core.pages.fields import Fields
from core.wording.faults import fault_advice, fault_message
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.cells import Strikes
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.engine.entries import Hero, Item, Skill, Trait
from rules.engine.scenario import Side
from rules.engine.terms import NO_TYPE, STAGED_STATS, STATS
from rules.engine.uses import MAX_USES, UNLIMITED_USES

M = TypeVar("M", bound=BaseModel)

# Those with a control of their own. Any other fault of a custom skill is in its JSON.
_SKILL_FIELDS = ("type", "name", "category", "power", "strikes", "uses", "priority", *ADJUSTMENTS)


@dataclass
class SideReading:
    """As much as could be read: the editor shows it even when another field is at fault."""

    prefix: str
    request: SideRequest | None
    side: Side | None
    hero: Hero | None
    item: Item | None
    trait: Trait | None


@dataclass
class SlotReading:
    side: int
    name: str  # of its field, such as a.skill1
    skill: Skill | None = None
    question: Question | None = None
    has_unlimited_uses: bool = False  # a typed skill whose uses are not given

    @property
    def code(self) -> str:
        """Its value in `show`, such as a1."""
        return self.name[0] + self.name[-1]


class Reading:
    def __init__(self, fields: Fields, catalogue: Catalogue, repository: PackRepository) -> None:
        self.fields = fields
        self.catalogue = catalogue
        self._repository = repository
        self.sides = [self._side(prefix) for prefix in PREFIXES]
        self._field = self._checked(FieldRequest, self._field_body, lambda path: str(path[0]))
        reader = Reader(catalogue, repository)
        reader.field(self._field or FieldRequest())
        self._report(reader.faults, lambda path: str(path[-1]))
        # A fault in one skill withholds only that skill's figures.
        self.is_sound = not fields.errors()
        self.slots = [self._slot(side, f"{prefix}.{slot}") for side, prefix in enumerate(PREFIXES) for slot in SLOTS]

    def _side(self, prefix: str) -> SideReading:
        def field_of(path: Path) -> str:
            if path[0] == "hero" and len(path) > 1:
                name = path[2] if path[1] == "stats" and len(path) > 2 else path[1]
                return f"{prefix}.hero.{name if name in (*STATS, 'type', 'name') else 'more'}"
            if path[0] == "item" and len(path) > 1:
                return f"{prefix}.item.more"
            return f"{prefix}.hp" if path[0] == "hp_percent" else ".".join(map(str, (prefix, *path)))

        request = self._checked(SideRequest, lambda: self._side_body(prefix), field_of)
        if request is None:
            return SideReading(prefix, None, None, None, None, None)
        reader = Reader(self.catalogue, self._repository)
        side, _skills = reader.side(request, prefix)
        if (share := typed_share(self.fields.text(f"{prefix}.hp") or "")) is not None:
            if not 0 < share <= 1:
                self.fields.error(f"{prefix}.hp", _("HP left must be more than 0, and no more than max HP."))
            elif side:
                side = side._replace(hp=hp_of_share(share, side.stats["hp"]))
                request = request.model_copy(update={"hp": side.hp})
        self._report([fault.without_root() for fault in reader.faults], field_of)
        for warning in reader.warnings:
            self.fields.note(field_of(warning.path[1:]), fault_message(warning))
        if side:
            return SideReading(prefix, request, side, side.hero, side.item, side.trait)
        hero = reader.entry("heroes", Hero, request.hero, ())
        item = reader.entry("items", Item, request.item, ()) if request.item else None
        return SideReading(prefix, request, None, hero, item, self.catalogue.traits.get(str(request.trait)))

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
            hp_key: fields.integer(f"{prefix}.hp", "%") if typed_share(hp) is None else None,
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
        # A stat at fault has its remark, and withholds the figures; 1 stands in so that the rest is still checked.
        stats = {stat: fields.integer(f"{name}.{stat}") for stat in STATS}
        stats |= {stat: 1 for stat in STATS if fields.has_error(f"{name}.{stat}")}
        return self._inline(name) | {"stats": stats}

    def _inline(self, name: str) -> dict[str, Any]:
        fields, label = self.fields, self.fields.text(f"{name}.name")
        named = {"name": label} if label else {}
        return fields.json_object(f"{name}.more") | named | {"type": fields.text(f"{name}.type") or NO_TYPE}

    def _field_body(self) -> dict[str, Any]:
        return {"terrain": self.fields.text("terrain"), "terrain_turns": self.fields.integer("terrain_turns")}

    def _slot(self, side: int, name: str) -> SlotReading:
        def field_of(path: Path) -> str:
            return f"{name}.{path[0] if path[0] in _SKILL_FIELDS else 'more'}" if path else name

        fields, slot = self.fields, SlotReading(side, name)
        if (slug := fields.text(name)) is None:
            return slot
        given = self._checked(InlineSkill, lambda: self._skill_body(name), field_of) if slug == CUSTOM else slug
        adjust = self._checked(AdjustRequest, lambda: self._adjust_body(name), field_of)
        uses_left = fields.integer(f"{name}.uses_left")
        if given is None:
            return slot
        reader = Reader(self.catalogue, self._repository)
        slot.skill = reader.entry("skills", Skill, given, ())
        if slot.skill:
            slot.has_unlimited_uses = slug == CUSTOM and not fields.state[f"{name}.uses"].strip()
            reader.within(uses_left, 1, MAX_USES if slot.has_unlimited_uses else slot.skill.uses, ("uses_left",))
        self._report(reader.faults, field_of)
        user, foe = self.sides[side].request, self.sides[1 - side].request
        if self.is_sound and user and foe and not any(key.startswith(name) for key in fields.errors()):
            attacker = user.model_copy(update={"exhausted": False})
            parts = {"attacker": attacker, "defender": foe, "skill": given, "field": self._field, "adjust": adjust}
            request = CalcRequest.model_validate({"pack": self.catalogue.pinned, **parts})
            try:
                question = resolve(request, self._repository)
            except InvalidInput as error:
                self._report(error.faults, lambda path: name)
            else:
                uses = uses_left or (UNLIMITED_USES if slot.has_unlimited_uses else question.scenario.uses)
                slot.question = question._replace(scenario=question.scenario._replace(uses=uses))
        return slot

    def _skill_body(self, name: str) -> dict[str, Any]:
        fields = self.fields
        body = {key: fields.integer(f"{name}.{key}") for key in ("uses", "priority")}
        body["power"] = fields.integer(f"{name}.power", "%")
        category, strikes = fields.text(f"{name}.category"), fields.cell(f"{name}.strikes", Strikes())
        if category == "effect":
            body["power"] = None
        return self._inline(name) | body | {"category": category, "strikes": strikes}

    def _adjust_body(self, name: str) -> dict[str, Any]:
        return {
            "stab": self.fields.flag(f"{name}.stab"),
            "effectiveness": self.fields.effectiveness(f"{name}.effectiveness"),
            "multipliers": self.fields.multipliers(f"{name}.multipliers"),
        }

    def _checked(self, shape: type[M], body: Callable[[], Any], field_of: Callable[[Path], str]) -> M | None:
        """A field at fault reads as absent, so a second try gives the rest, and the game's rules can be checked too."""
        for _attempt in range(2):
            try:
                return shape.model_validate(body())
            except ValidationError as error:
                self._report(faults_of(error), field_of)
        return None

    def _report(self, faults: Iterable[Fault], field_of: Callable[[Path], str]) -> None:
        for fault in faults:
            self.fields.error(field_of(fault.path), fault_advice(fault, self.catalogue))
