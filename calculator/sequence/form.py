"""The sequence's parameters, parsed. A fault in a step withholds the sequence, and no other figure of the page."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from calculator.forms.fields import CalculatorFields
from calculator.forms.parser import EntryParser
from calculator.resolve import buffs_of
from calculator.sequence.state import PAGE_ATTACKER, SLOT_REFERENCES, State, is_side_buff, is_step_key, step_names
from core.faults import Fault
from core.wording.cached_gettext import gettext as _
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.entries import Skill
from rules.engine.scenario import Side

# Hazards stay with the page's side, and a hero that comes in has no stages, buffs or shield.
_MEANINGLESS = re.compile(r"s\d+\.(hazards\..*|exhausted)|s[1-9]\d?\.((stages|buffs)\..*|entering|shield)")


class ParsedStep(NamedTuple):
    name: str  # the prefix of its fields, such as s1
    attacker: Side | None  # one that comes in
    skill: Skill | None
    reply: Skill | None
    errors: list[str]


class ParsedSequence:
    """`attacker` is the page's own, and `slots` has the page's skills by field name. Either may be at fault."""

    def __init__(
        self,
        state: State,
        catalogue: Catalogue,
        suggester: Suggester,
        attacker: Side | None,
        slots: Mapping[str, Skill | None],
    ) -> None:
        own = {
            key: value
            for key, value in state.items()
            if is_step_key(key) and not _MEANINGLESS.fullmatch(key) and not is_side_buff(key, catalogue)
        }
        self._fields = CalculatorFields(own)
        self._parser = EntryParser(self._fields, catalogue, suggester)
        self._catalogue, self._attacker, self._slots = catalogue, attacker, slots
        self.warnings: list[Fault] = []
        self.has_own_starter = bool(own.get("s0.hero"))
        self.starter = self._starter()
        self.steps = [self._step(name) for name in step_names(own)]
        self.known = self._fields.known & own.keys()

    def _starter(self) -> Side | None:
        if not self.has_own_starter:
            return self._attacker and self._attacker._replace(exhausted=False)
        side, entering = self._side("s0"), self._fields.flag("s0.entering")
        hazards = self._attacker.hazards if self._attacker else {}
        side_buffs = buffs_of("side", self._attacker, self._catalogue) if self._attacker else {}
        buffs = dict(sorted({**side.buffs, **side_buffs}.items())) if side else {}
        entering = bool(hazards) if entering is None else entering
        return side and side._replace(hazards=hazards, entering=entering, buffs=buffs)

    def _step(self, name: str) -> ParsedStep:
        fields, attacker = self._fields, None
        if (hero := fields.text(f"{name}.hero")) == PAGE_ATTACKER:
            attacker = self._attacker and self._attacker._replace(
                stages={}, hazards={}, buffs={}, shield=0, entering=False, exhausted=False
            )
        elif hero:
            attacker = self._side(name)
        if not fields.text(f"{name}.skill"):
            fields.error(f"{name}.skill", _("This step has no skill."))
        skill, reply = self._skill(f"{name}.skill"), self._skill(f"{name}.reply")
        prefixes = ("s0.", "s1.") if name == "s1" else (f"{name}.",)
        errors = [fields.messages[field].text for field in fields.errors() if field.startswith(prefixes)]
        return ParsedStep(name, attacker, skill, reply, errors)

    def _side(self, prefix: str) -> Side | None:
        parsed = self._parser.side(prefix)
        self.warnings += parsed.warnings
        return parsed.side

    def _skill(self, name: str) -> Skill | None:
        if (slot := SLOT_REFERENCES.get(self._fields.text(name) or "")) is None:
            return self._parser.skill(name).in_play
        if self._slots[slot] is None:
            self._fields.error(name, _("This step’s skill is missing or has a fault."))
        return self._slots[slot]
