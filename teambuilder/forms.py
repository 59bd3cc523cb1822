"""The team editor's form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field, TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from core.wording.faults import fault_message
from core.wording.names import name_of
from core.wording.numbers import all_of
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.display.links import SLOTS
from rules.display.picks import picked_build, picked_fields, whole_build_fields
from rules.engine.builds import Points
from rules.engine.terms import STATS, TEAM_SIZE
from rules.sets import Build
from teambuilder.common.forms import BaseEditorForm, UndoStep
from teambuilder.display import member_name
from teambuilder.goal_edits import edited_goals
from teambuilder.lineup import Lineup, Member, check_members, check_team
from teambuilder.schemas import MemberRequest, SavedMember, TeamRequest

PREFIX = "m"  # of the open member's fields, as in "m.hero"
_MEMBERS: TypeAdapter[tuple[SavedMember, ...]] = TypeAdapter(
    Annotated[tuple[SavedMember, ...], Field(max_length=TEAM_SIZE)]
)


class EditorForm(BaseEditorForm[Lineup, Member]):
    members_field, max_members = "members", TEAM_SIZE

    @classmethod
    def _empty_lineup(cls, typed: Mapping[str, str], catalogue: Catalogue) -> Lineup:
        return Lineup(catalogue, None, None, ())

    @classmethod
    def _read_members(cls, text: str, catalogue: Catalogue) -> tuple[Member, ...]:
        return check_team(TeamRequest(members=_MEMBERS.validate_json(text)), catalogue).members

    def _write_members(self, members: Sequence[Member]) -> str:
        return _MEMBERS.dump_json(tuple(member.as_request() for member in members), exclude_defaults=True).decode()

    @property
    def typed_points(self) -> Points:
        return {stat: self.fields.integer(f"{PREFIX}.points.{stat}") or 0 for stat in STATS}

    def take(self, builds: Sequence[Build]) -> None:
        """Put suggested builds in the open place, as one step for Undo. Only a hero that stays keeps its nickname."""
        before, members = self.member, [Member.of(build) for build in builds]
        if before and before.hero is members[0].hero:
            members = [members[0]._replace(nickname=before.nickname, goals=before.goals)]
        self._push_undo("replaced" if before else "added", before or members[0])
        self.replace_member(*members)
        self.open(self.index if before else len(self.members))

    def _member_fields(self, member: Member) -> dict[str, str]:
        return whole_build_fields(PREFIX, member.build) | {f"{PREFIX}.nickname": member.nickname or ""}

    def _undo_label(self, step: UndoStep[Member]) -> str:
        hero = {"hero": member_name(step.member)}
        match step.change:
            case "removed":
                return _("%(hero)s was removed.") % hero
            case "spread":
                return _("%(hero)s has a new spread.") % hero
            case "added":
                added = [member_name(member) for member in self.members[step.place :]]
                text = ngettext("%(heroes)s joined the team.", "%(heroes)s joined the team.", len(added))
                return text % {"heroes": all_of(added)}
            case "goal":
                return _("A goal of %(hero)s was removed.") % hero
            case "replaced" if self.members[step.place].hero is step.member.hero:
                return _("%(hero)s has a new build.") % hero
            case "replaced":
                names = {"new": name_of(self.members[step.place].hero), "old": name_of(step.member.hero)}
                return _("%(new)s takes the place of %(old)s.") % names

    def _read_member(self) -> bool:
        fields, before = self.fields, self.member
        if not (hero := fields.text(f"{PREFIX}.hero")):
            if before:
                fields.error(f"{PREFIX}.hero", fault_message(Fault("missing")))
            return before is None
        shown = fields.state.get(f"was.{PREFIX}.hero", before.hero.slug if before else "")
        if picked := picked_build(self.lineup.catalogue, hero) if hero != shown else None:
            fields.state |= picked_fields(PREFIX, picked, fields.state)
        slots = [slot for slot in SLOTS if fields.text(f"{PREFIX}.{slot}")]
        body: dict[str, Any] = {key: fields.text(f"{PREFIX}.{key}") for key in ("hero", "nickname", "item", "trait")}
        body["points"] = {stat: fields.points(f"{PREFIX}.points.{stat}") for stat in STATS}
        body["skills"] = [fields.text(f"{PREFIX}.{slot}") for slot in slots]
        try:
            checked = check_members([MemberRequest.model_validate(body)], self.lineup.catalogue, Suggester(scans=0))
        except ValidationError as error:
            self._show_errors(faults_of(error), slots)
            return False
        self._show_errors((fault.without_root().without_root() for fault in checked.errors), slots)
        if not (after := checked.members[0]) or any(name.startswith(f"{PREFIX}.") for name in fields.errors()):
            return False
        after = after._replace(goals=edited_goals(before.goals if before else (), fields.state, self.lineup.catalogue))
        if before and (before.hero is not after.hero or (picked and before.build.key != after.build.key)):
            self._push_undo("replaced", before)
        elif before and len(after.goals) < len(before.goals):
            self._push_undo("goal", before)
        elif (
            before
            and (before.points, before.trait) != (after.points, after.trait)
            and any(before.points.values())
            and f"{PREFIX}.points." in fields.state.get("set", "")
        ):
            self._push_undo("spread", before)
        self.replace_member(after)
        return True

    def _show_errors(self, faults: Iterable[Fault], slots: Sequence[str]) -> None:
        for fault in faults:
            name = slots[int(fault.path[1])] if fault.path[0] == "skills" else fault.dotted_path
            self.fields.error(f"{PREFIX}.{name}", fault_message(fault))
