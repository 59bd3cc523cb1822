"""The form of “Set up a position”: a match as it stands, between the two teams of a battle."""

import re
from collections.abc import Container, Mapping
from fractions import Fraction
from itertools import count, takewhile
from typing import Literal

from django.utils.translation import gettext as _

from battles.record import BattleRecord
from core.pages.fields import Fields
from rules.engine.battle.present import stages_of
from rules.engine.bound import once_bits
from rules.engine.state import State
from rules.engine.terms import MAX_STAGE, SIDES, STAGED_STATS, STATUSES
from teambuilder.battle_token import BattleStart, MemberStart, SideStart
from teambuilder.display import member_name
from teambuilder.lineup import Member

Listed = Literal["hazards", "buffs"]

MAX_SHIELD = 1_000_000
NOT_LOCKED = "none"
_PERCENT = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,4})?)\s*%")
_OUT_OF = re.compile(r"([0-9]{1,7})\s*/\s*([1-9][0-9]{0,6})")


def fields_of(record: BattleRecord, state: State) -> dict[str, str]:
    """Return the fields that describe a state. What is as usual is left empty."""
    fields: dict[str, object] = {"terrain": state.terrain or "", "terrain_turns": state.terrain_turns or ""}
    for side in SIDES:
        now = state.side(side)
        own: dict[str, object] = {"active": now.member}
        for index, member in enumerate(record.teams[side]):
            own |= {f"m{index}.{name}": value for name, value in _member_fields(state, side, index, member).items()}
        if now.hp:  # a fallen hero keeps these until it is replaced, and must not hand them on
            own |= {stat: stage for stat, stage in stages_of(now).items() if stage} | {"shield": now.shield or ""}
            own[f"m{now.member}.last"] = "" if now.last_skill is None else now.last_skill
            if now.first_skill != now.last_skill:
                own[f"m{now.member}.first"] = NOT_LOCKED if now.first_skill is None else now.first_skill
        for kind, entries in (("hazards", now.hazards), ("buffs", now.buffs if now.hp else state.side_buffs(side))):
            for row, (slug, figure) in enumerate(entries):
                own |= {f"{kind}{row}": slug, f"{kind}{row}.count": figure or ""}
        fields |= {f"s{side}.{name}": value for name, value in own.items()}
    return {name: str(value) for name, value in fields.items()}


def _member_fields(state: State, side: int, index: int, member: Member) -> dict[str, object]:
    hero = state.side(side).hero(index)
    if not hero.hp:
        return {"down": 1}
    is_gone = member.item and not hero.has_item
    return {
        "hp": hero.hp if hero.hp != member.loadout.side.hp else "",
        "status": hero.status,
        "item": "gone" if is_gone else "spent" if hero.spent & once_bits("item") else "",
        "passive": 1 if hero.spent & once_bits("passive") else "",
        **{f"uses{n}": hero.uses_left(n) for n, skill in enumerate(member.skills) if hero.uses_left(n) < skill.uses},
    }


def rows_of(fields: Fields, prefix: str) -> list[str]:
    """Return the field names of a list of hazards or buffs."""
    return list(takewhile(lambda name: name in fields.state, (f"{prefix}{row}" for row in count())))


class PositionForm:
    """Reads the fields. Each team's are under `s0` or `s1`, and each member's under `s0.m0` and so on."""

    def __init__(self, record: BattleRecord, typed: Mapping[str, str]) -> None:
        self._record, self._catalogue = record, record.catalogue
        self.fields = Fields(dict(typed))

    def record(self) -> BattleRecord | None:
        """Return a battle that starts from the position, or put errors on the fields and return `None`."""
        terrain = self._catalogue.terrains.get(self._choice("terrain", self._catalogue.terrains) or "")
        turns = self._number("terrain_turns", 1, terrain.turns) if terrain else None
        leads = {side: self._active(side) for side in SIDES}
        sides = [self._side(side, leads[side]) for side in SIDES]
        if self.fields.errors():
            return None
        start = BattleStart(sides=sides, terrain_turns=turns)
        return self._record.led_by(leads)._replace(choices=(), terrain=terrain.slug if terrain else None, start=start)

    def _active(self, side: int) -> int:
        return self._number(f"s{side}.active", 0, len(self._record.teams[side]) - 1) or 0

    def _side(self, side: int, active: int) -> SideStart:
        team, prefix = self._record.teams[side], f"s{side}"
        members = [self._member(f"{prefix}.m{index}", member) for index, member in enumerate(team)]
        if all(member.hp == 0 for member in members):
            self.fields.error(f"{prefix}.active", _("Every hero of this team is down. At least one must be standing."))
        elif members[active].hp == 0:
            text = _("%(hero)s is down, so it cannot be in play. Choose a hero that is standing.")
            self.fields.error(f"{prefix}.active", text % {"hero": member_name(team[active])})
        first, last = self._skills_used(f"{prefix}.m{active}", team[active])
        stages = {stat: self._number(f"{prefix}.{stat}", -MAX_STAGE, MAX_STAGE) for stat in STAGED_STATS}
        return SideStart(
            entering=False,
            members=[members.pop(active), *members],
            stages={stat: stage for stat, stage in stages.items() if stage},
            shield=self._number(f"{prefix}.shield", 0, MAX_SHIELD) or 0,
            hazards=self._listed(prefix, "hazards"),
            buffs=self._listed(prefix, "buffs"),
            first_skill=first,
            last_skill=last,
        )

    def _member(self, prefix: str, member: Member) -> MemberStart:
        max_hp, fields = member.loadout.side.hp, self.fields
        hp = 0 if fields.flag(f"{prefix}.down") else self._hp(f"{prefix}.hp", max_hp, member_name(member))
        if hp == 0:
            return MemberStart(hp=0)
        item = self._choice(f"{prefix}.item", ("spent", "gone")) if member.item else None
        spent = {"item": item == "spent", "passive": fields.flag(f"{prefix}.passive")}
        full = [skill.uses for skill in member.skills]
        typed = [self._number(f"{prefix}.uses{place}", 0, most) for place, most in enumerate(full)]
        uses = [most if left is None else left for left, most in zip(typed, full, strict=True)]
        return MemberStart.model_validate(
            {
                "hp": None if hp == max_hp else hp,
                "status": self._choice(f"{prefix}.status", STATUSES) or "none",
                "spent": [kind for kind, is_spent in spent.items() if is_spent],
                "uses": None if uses == full else uses,
                "item_gone": item == "gone",
            }
        )

    def _hp(self, name: str, max_hp: int, hero: str) -> int | None:
        """Read “120”, “45%” or “90/200”. A share is rounded down, but only none at all is a fallen hero."""
        if (share := _share(self.fields.text(name) or "")) is not None:
            hp: int | None = max_hp + 1 if share > 1 else max(1, int(share * max_hp)) if share else 0
        else:
            advice = _("Enter HP as a whole number, or as a percent such as 45%.")
            hp = self.fields.integer(name, error=_("%(label)s: %(value)s") % {"label": hero, "value": advice})
        if hp is None or 0 <= hp <= max_hp:
            return hp
        self.fields.error(name, _("%(hero)s has from 0 to %(most)s HP.") % {"hero": hero, "most": max_hp})
        return None

    def _skills_used(self, prefix: str, member: Member) -> tuple[int | None, int | None]:
        """Return the first and the last skill used since entering. The first is the last, unless it is given."""
        places = [str(place) for place in range(len(member.skills))]
        last = self._choice(f"{prefix}.last", places)
        first = self._choice(f"{prefix}.first", [*places, NOT_LOCKED]) or last
        return int(first) if first and first != NOT_LOCKED else None, int(last) if last else None

    def _listed(self, prefix: str, kind: Listed) -> dict[str, int]:
        """Return layers by hazard, or turns left by buff. With no figure, each is as if just laid or given."""
        found: dict[str, int] = {}
        for name in rows_of(self.fields, f"{prefix}.{kind}"):
            if not (slug := self._choice(name, self._catalogue.entries(kind))):
                continue
            if slug in found:
                self.fields.error(name, _("This is already in the list."))
            elif kind == "hazards":
                found[slug] = self._number(f"{name}.count", 1, self._catalogue.hazards[slug].max_layers) or 1
            elif turns := self._catalogue.buffs[slug].turns:
                found[slug] = self._number(f"{name}.count", 1, turns) or turns
            else:
                found[slug] = 0
                if self.fields.text(f"{name}.count"):
                    self.fields.error(f"{name}.count", _("This buff has no countdown, so leave its turns empty."))
        return found

    def _number(self, name: str, least: int, most: int) -> int | None:
        if (number := self.fields.integer(name)) is None or least <= number <= most:
            return number
        self.fields.error(name, _("Enter a number from %(least)s to %(most)s.") % {"least": least, "most": most})
        return None

    def _choice(self, name: str, allowed: Container[str]) -> str | None:
        if (text := self.fields.text(name)) is None or text in allowed:
            return text
        self.fields.error(name, _("Choose one from the list."))
        return None


def _share(text: str) -> Fraction | None:
    if found := _PERCENT.fullmatch(text):
        return Fraction(found[1].replace(",", ".")) / 100
    return Fraction(int(found[1]), int(found[2])) if (found := _OUT_OF.fullmatch(text)) else None
