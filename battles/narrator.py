"""What a battle's teams and heroes are called, and its log in words."""

from collections import Counter

from battles.record import Record
from calculator.wording.events import condition_name, event_text
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import pgettext
from core.wording.names import name_of
from rules.engine.battle.happenings import BattleEvent
from rules.engine.events import Source
from rules.engine.terms import SIDES
from teambuilder.display import member_name


class Narrator:
    """No two teams, and no two heroes, get the same name."""

    def __init__(self, record: Record, against_computer: bool = False) -> None:
        self._record, self.against_computer = record, against_computer
        numbered = [_("Team %(number)s") % {"number": side + 1} for side in SIDES]
        named = [name or numbered[side] for side, name in enumerate(record.names)]
        self.teams = named if named[0] != named[1] else numbered
        if against_computer:
            self.teams = [pgettext("player", "You"), pgettext("player", "Computer")]
        self.members = [_told_apart([member_name(member) for member in team]) for team in record.teams]
        self._in_the_log = [
            [f"{name} ({self.teams[side]})" if name in self.members[1 - side] else name for name in self.members[side]]
            for side in SIDES
        ]

    def text(self, happening: BattleEvent, note: str = "", repeats: int = 1) -> str:
        """`note` stands in for a source. `repeats` tells how many alike the happening sums up."""
        side, catalogue = happening.side, self._record.catalogue
        if happening.kind == "win" and self.against_computer:
            return _("The computer wins the battle.") if side else _("You win the battle.")
        if side is None:
            hero = ""
        else:
            hero = self.teams[side] if happening.kind == "win" else self._in_the_log[side][happening.members[side]]
        skill = name_of(catalogue.skills[happening.subject or ""]) if happening.kind == "use" else ""
        source = self.source(happening.source, happening.members)[1] if happening.source else note
        if repeats > 1:
            source += f" ×{repeats}"
        return event_text(happening, catalogue, hero, skill, source)

    def source(self, source: Source, members: tuple[int, int]) -> tuple[str | None, str]:
        """Its slug and its name."""
        member, catalogue = self._record.teams[source.side][members[source.side]], self._record.catalogue
        if source.kind == "passive":
            return None, name_of(member.hero.passive)
        if source.kind == "item" and member.item:
            return member.item.slug, name_of(member.item)
        if source.slug:
            entries = {"skill": catalogue.skills, "terrain": catalogue.terrains}.get(source.kind, catalogue.hazards)
            return source.slug, name_of(entries[source.slug])  # type: ignore[index]
        return None, condition_name(source.kind)


def _told_apart(names: list[str]) -> list[str]:
    counts = Counter(names)
    return [f"{name} #{place}" if counts[name] > 1 else name for place, name in enumerate(names, 1)]
