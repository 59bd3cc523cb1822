"""Parsing a side or a skill from the fields under one prefix, with the API's schemas."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from calculator.forms.fields import CalculatorFields, hp_of_share
from calculator.forms.state import ADJUSTMENTS
from calculator.resolve import Resolver
from calculator.schemas import InlineSkill, SideRequest
from core.faults import Fault, Path, faults_of
from core.wording.faults import fault_message, fault_with_suggestions
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.display.links import CUSTOM
from rules.engine.entries import Hero, Item, Skill, Trait
from rules.engine.scenario import Side
from rules.engine.terms import MAX_USES, NO_TYPE, STAGED_STATS, STATS

M = TypeVar("M", bound=BaseModel)

# The fields of a custom skill that have their own input. A fault in any other is shown on its JSON field.
_SKILL_FIELDS = ("type", "name", "category", "power", "damage", "strikes", "uses", "priority", *ADJUSTMENTS)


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


class ParsedSkill(NamedTuple):
    skill: Skill | None = None
    has_unlimited_uses: bool = False  # true for a custom skill whose uses are left empty

    @property
    def in_play(self) -> Skill | None:
        """The skill for a sequence or a duel, where one with no limit has as many uses as a skill can."""
        return (
            self.skill.model_copy(update={"uses": MAX_USES}) if self.skill and self.has_unlimited_uses else self.skill
        )


def skill_field(name: str, path: Path) -> str:
    """Return the field that shows a fault of the skill in the field `name`."""
    return f"{name}.{path[0] if path[0] in _SKILL_FIELDS else 'more'}" if path else name


class EntryParser:
    """Resolves each name once, and puts every fault beside its field."""

    def __init__(self, fields: CalculatorFields, catalogue: Catalogue, suggester: Suggester) -> None:
        self.fields, self.catalogue, self._suggester = fields, catalogue, suggester

    def resolver(self) -> Resolver:
        return Resolver(self.catalogue, self._suggester)

    def side(self, prefix: str) -> ParsedSide:
        def field_of(path: Path) -> str:
            if path[0] == "hero" and len(path) > 1:
                name = path[2] if path[1] == "stats" and len(path) > 2 else path[1]
                return f"{prefix}.hero.{name if name in (*STATS, 'type', 'name') else 'more'}"
            if path[0] == "item" and len(path) > 1:
                return f"{prefix}.item.more"
            return f"{prefix}.hp" if path[0] == "hp_percent" else ".".join(map(str, (prefix, *path)))

        request = self.validate(SideRequest, lambda: self._side_body(prefix), field_of)
        if request is None:
            return ParsedSide(prefix)
        resolver = self.resolver()
        side, _skills = resolver.side(request, ())
        if (share := self.fields.hp_share(f"{prefix}.hp")) is not None:
            if not 0 < share <= 1:
                self.fields.error(f"{prefix}.hp", _("HP left must be more than 0, and no more than max HP."))
            elif side:
                side = side._replace(hp=hp_of_share(share, side.stats["hp"]))
                request = request.model_copy(update={"hp": side.hp})
        self.report(resolver.faults, field_of)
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
            "buffs": self._buffs_body(prefix),
            "shield": fields.integer(f"{prefix}.shield"),
            "spent": [kind for kind in ("item", "passive") if fields.flag(f"{prefix}.spent.{kind}")],
        }

    def _buffs_body(self, prefix: str) -> dict[str, int | None]:
        """A buff's field holds its turns left, or a flag if it has no countdown. With 0, the side lacks it."""
        fields, start, buffs = self.fields, f"{prefix}.buffs.", dict[str, int | None]()
        for key in fields.state:
            if key.startswith(start) and (buff := self.catalogue.buffs.get(key.removeprefix(start))):
                given = fields.integer(key) if buff.turns else fields.flag(key)
                if given:
                    buffs[buff.slug] = given if buff.turns else None
        return buffs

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

    def skill(self, name: str) -> ParsedSkill:
        fields, field_of = self.fields, partial(skill_field, name)
        slug = fields.text(name)
        given = self.validate(InlineSkill, lambda: self._skill_body(name), field_of) if slug == CUSTOM else slug
        if given is None:
            return ParsedSkill()
        resolver = self.resolver()
        skill = resolver.entry("skills", Skill, given, ())
        self.report(resolver.faults, field_of)
        return ParsedSkill(skill, bool(skill) and slug == CUSTOM and not fields.state[f"{name}.uses"].strip())

    def _skill_body(self, name: str) -> dict[str, Any]:
        fields = self.fields
        body = {key: fields.integer(f"{name}.{key}") for key in ("uses", "priority")}
        power, damage = fields.integer(f"{name}.power", "%"), fields.integer(f"{name}.damage")
        category, strikes = fields.text(f"{name}.category"), fields.strikes(f"{name}.strikes")
        given = self._inline(name)
        if category == "effect":
            power = None
        elif damage is not None or given.get("damage") is not None:
            if power is not None:
                fields.note(f"{name}.power", _("Not used, as the damage is fixed."))
            power, body["damage"] = None, given.get("damage") if damage is None else damage
        return given | body | {"power": power, "category": category, "strikes": strikes}

    def validate(self, schema: type[M], body: Callable[[], Any], field_of: Callable[[Path], str]) -> M | None:
        """Validate `body()`. A field with an error then reads as empty, so a second try recovers the other fields."""
        for _attempt in range(2):
            try:
                return schema.model_validate(body())
            except ValidationError as error:
                self.report(faults_of(error), field_of)
        return None

    def report(self, faults: Iterable[Fault], field_of: Callable[[Path], str]) -> None:
        for fault in faults:
            self.fields.error(field_of(fault.path), fault_with_suggestions(fault, self.catalogue))
