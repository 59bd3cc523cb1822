"""The editor's form, read into a team.

The form carries the whole team: the open member in fields, and all of them as JSON. So a request that is sent twice, or
given up on, does no harm, and a save that fails loses nothing.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from django.core.exceptions import BadRequest
from django.utils.translation import gettext as _
from pydantic import Field, TypeAdapter, ValidationError

from rules.faults import Fault, Refusal, faults_of
from rules.heroes.builds import Points, may_hold
from rules.heroes.suggest import suggested_skills
from rules.heroes.terms import MAX_SKILLS, STATS, TEAM_SIZE
from rules.packs.catalogue import Catalogue
from rules.packs.lookup import Suggester
from rules.page.build import build_changes
from rules.page.fields import Fields
from rules.page.link import SLOTS
from rules.wording.faults import fault_message
from rules.wording.terms import name_of
from teambuilder.heroes.page.cards import member_name
from teambuilder.heroes.page.goal_edits import edited_goals
from teambuilder.heroes.team import (
    KeptMember,
    Lineup,
    Member,
    MemberRequest,
    TeamRequest,
    check_members,
    check_team,
)

PREFIX = "m"
_MEMBERS: TypeAdapter[tuple[KeptMember, ...]] = TypeAdapter(
    Annotated[tuple[KeptMember, ...], Field(max_length=TEAM_SIZE)]
)


def members_json(members: Sequence[Member]) -> str:
    return _MEMBERS.dump_json(tuple(member.as_request() for member in members), exclude_defaults=True).decode()


class Undo(NamedTuple):
    what: str  # was lost
    members: str  # before that
    place: int


class Draft:
    """`lineup` is the last state that broke no rule; `fields` hold what was typed since."""

    def __init__(self, lineup: Lineup, index: int, typed: Mapping[str, str] | None = None) -> None:
        self.lineup = lineup
        self.undo: Undo | None = None
        self.fields = Fields({"name": lineup.name or "", "notes": lineup.notes or ""} | dict(typed or {}))
        self.index = self._within(index)
        if typed is None:
            self.open(index)

    @classmethod
    def posted(cls, typed: Mapping[str, str], catalogue: Catalogue) -> "Draft":
        is_undone = typed.get("do") == "undo" and "undo" in typed
        try:
            members = _MEMBERS.validate_json(typed.get("undo" if is_undone else "members", ""))
            draft = cls(check_team(TeamRequest(members=members), catalogue), int(typed.get("editing", "")), typed)
            wanted = int(typed.get("undo_index" if is_undone else "open", draft.index))
            offered = (
                Undo(typed["undo_what"], typed["undo"], int(typed["undo_index"])) if "undo_index" in typed else None
            )
        except (KeyError, ValueError, Refusal):
            raise BadRequest from None  # these fields are hidden, so no player made this mistake
        draft._read_texts()
        before = draft.lineup.members
        if is_undone:
            draft.open(wanted)
        elif typed.get("do") == "remove":
            draft._remove()
        elif draft._read_member():
            if step := {"earlier": -1, "later": 1}.get(typed.get("do", "")):
                draft._move(step)
            elif wanted != draft.index:
                draft.open(wanted)
        if not is_undone and draft.lineup.members == before:  # the offer stands until the next edit of a member
            draft.undo = offered
        return draft

    @property
    def member(self) -> Member | None:
        """`None` on the first free place."""
        return self.lineup.members[self.index] if self.index < len(self.lineup.members) else None

    @property
    def typed_points(self) -> Points:
        return {stat: self.fields.integer(f"{PREFIX}.points.{stat}") or 0 for stat in STATS}

    def open(self, index: int) -> None:
        self.index, fields = self._within(index), self.fields
        fields.state = {name: fields.state.get(name, "") for name in ("name", "notes")}
        fields.remarks = {name: remark for name, remark in fields.remarks.items() if name in fields.state}
        if member := self.member:
            names = {"hero": member.hero.slug, "nickname": member.nickname, "item": member.item and member.item.slug}
            names |= zip(SLOTS, (skill.slug for skill in member.skills), strict=False)
            fields.state |= {f"{PREFIX}.{key}": value or "" for key, value in names.items()}
            fields.state |= build_changes(PREFIX, member.points, member.trait)

    def _within(self, index: int) -> int:
        return max(0, min(index, len(self.lineup.members), TEAM_SIZE - 1))

    def put(self, *members: Member) -> None:
        """Puts these, or nobody, in the open place."""
        now = self.lineup.members
        self.lineup = self.lineup._replace(members=(*now[: self.index], *members, *now[self.index + 1 :]))

    def _undo(self, what: str) -> Undo:
        return Undo(what, members_json(self.lineup.members), self.index)

    def _remove(self) -> None:
        if member := self.member:
            self.undo = self._undo(_("%(hero)s was removed.") % {"hero": member_name(member)})
            self.put()
        self.open(self.index)

    def _move(self, step: int) -> None:
        members, other = list(self.lineup.members), self.index + step
        if self.member and 0 <= other < len(members):
            members[self.index], members[other] = members[other], members[self.index]
            self.lineup = self.lineup._replace(members=tuple(members))
            self.open(other)

    def _read_texts(self) -> None:
        try:
            given = TeamRequest(name=self.fields.text("name"), notes=self.fields.text("notes"), members=())
            self.lineup = self.lineup._replace(name=given.name, notes=given.notes)
        except ValidationError as error:
            for fault in faults_of(error):
                self.fields.error(str(fault.path[0]), fault_message(fault))

    def _read_member(self) -> bool:
        """Tells whether it breaks no rule."""
        fields, before = self.fields, self.member
        if not (hero := fields.text(f"{PREFIX}.hero")):
            if before:
                fields.error(f"{PREFIX}.hero", fault_message(Fault("missing")))
            return before is None
        if hero in self.lineup.catalogue.heroes and (before is None or hero != before.hero.slug):
            self._refit(hero)
        slots = [slot for slot in SLOTS if fields.text(f"{PREFIX}.{slot}")]
        body: dict[str, Any] = {key: fields.text(f"{PREFIX}.{key}") for key in ("hero", "nickname", "item", "trait")}
        body["points"] = {stat: fields.points(f"{PREFIX}.points.{stat}") for stat in STATS}
        body["skills"] = [fields.text(f"{PREFIX}.{slot}") for slot in slots]
        try:
            checked = check_members([MemberRequest.model_validate(body)], self.lineup.catalogue, Suggester(scans=0))
        except ValidationError as error:
            self._report(faults_of(error), slots)
            return False
        self._report((fault.without_root().without_root() for fault in checked.errors), slots)
        if not (after := checked.members[0]) or any(name.startswith(f"{PREFIX}.") for name in fields.errors()):
            return False
        if before and before.hero is not after.hero:
            names = {"new": name_of(after.hero), "old": name_of(before.hero)}
            text = _("%(new)s takes the place of %(old)s, with its own skills.") % names
            self.undo = self._undo(text)
        elif (
            before
            and (before.points, before.trait) != (after.points, after.trait)
            and any(before.points.values())
            and f"{PREFIX}.points." in fields.state.get("set", "")
        ):
            self.undo = self._undo(_("%(hero)s has a new spread.") % {"hero": member_name(after)})
        self.put(
            after._replace(goals=edited_goals(before.goals if before else (), fields.state, self.lineup.catalogue))
        )
        return True

    def _refit(self, slug: str) -> None:
        """A new hero keeps what it can of the last one's build, and gets the usual skills for the rest."""
        catalogue, state = self.lineup.catalogue, self.fields.state
        hero, item = catalogue.heroes[slug], catalogue.items.get(state.get(f"{PREFIX}.item", ""))
        if item and not may_hold(hero, item):
            state[f"{PREFIX}.item"] = ""
            self.fields.note(
                f"{PREFIX}.item", fault_message(Fault("item_restricted", (), {"hero": hero, "item": item}))
            )
        kept = [slug for slot in SLOTS if (slug := state.get(f"{PREFIX}.{slot}", "")) in hero.skills]
        skills = dict.fromkeys([*kept, *(skill.slug for skill in suggested_skills(hero, catalogue.skills))])
        state |= zip((f"{PREFIX}.{slot}" for slot in SLOTS), [*skills, *[""] * MAX_SKILLS], strict=False)

    def _report(self, faults: Iterable[Fault], slots: Sequence[str]) -> None:
        for fault in faults:
            name = slots[int(fault.path[1])] if fault.path[0] == "skills" else fault.dotted_path
            self.fields.error(f"{PREFIX}.{name}", fault_message(fault))
