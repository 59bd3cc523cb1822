"""The team editor's form, and the menu that picks a member of one of the visitor's teams."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field, TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from core.owners.device import device_of
from core.pages.responses import int_or_zero
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.display.labels import build_fields
from rules.display.links import SLOTS
from rules.engine.builds import Points, may_hold
from rules.engine.suggest import suggested_skills
from rules.engine.terms import MAX_SKILLS, STATS, TEAM_SIZE
from teambuilder.common.forms import BaseEditorForm, UndoStep
from teambuilder.display import member_name
from teambuilder.goals import edited_goals
from teambuilder.lineup import Lineup, Member, check_members, check_team
from teambuilder.models import Team
from teambuilder.repair import repair
from teambuilder.schemas import MemberRequest, SavedMember, TeamRequest
from teambuilder.store import store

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

    def _member_fields(self, member: Member) -> dict[str, str]:
        names = {"hero": member.hero.slug, "nickname": member.nickname, "item": member.item and member.item.slug}
        names |= zip(SLOTS, (skill.slug for skill in member.skills), strict=False)
        state = {f"{PREFIX}.{key}": value or "" for key, value in names.items()}
        return state | build_fields(PREFIX, member.points, member.trait)

    def _undo_label(self, step: UndoStep[Member]) -> str:
        hero = {"hero": member_name(step.member)}
        match step.change:
            case "removed":
                return _("%(hero)s was removed.") % hero
            case "spread":
                return _("%(hero)s has a new spread.") % hero
            case "goal":
                return _("A goal of %(hero)s was removed.") % hero
            case "replaced":
                names = {"new": name_of(self.members[step.place].hero), "old": name_of(step.member.hero)}
                return _("%(new)s takes the place of %(old)s, with its own skills.") % names

    def _read_member(self) -> bool:
        fields, before = self.fields, self.member
        if not (hero := fields.text(f"{PREFIX}.hero")):
            if before:
                fields.error(f"{PREFIX}.hero", fault_message(Fault("missing")))
            return before is None
        if hero in self.lineup.catalogue.heroes and (before is None or hero != before.hero.slug):
            self._adapt_to_hero(hero)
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
        if before and before.hero is not after.hero:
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

    def _adapt_to_hero(self, slug: str) -> None:
        """After a change of hero, keep the item and skills that it may have, and fill free slots with suggestions."""
        catalogue, state = self.lineup.catalogue, self.fields.state
        hero, item = catalogue.heroes[slug], catalogue.items.get(state.get(f"{PREFIX}.item", ""))
        if item and not may_hold(hero, item):
            state[f"{PREFIX}.item"] = ""
            self.fields.note(
                f"{PREFIX}.item", fault_message(Fault("item_restricted", (), {"hero": hero, "item": item}))
            )
        learned = [slug for slot in SLOTS if (slug := state.get(f"{PREFIX}.{slot}", "")) in hero.skills]
        skills = dict.fromkeys([*learned, *(skill.slug for skill in suggested_skills(hero, catalogue.skills))])
        state |= zip((f"{PREFIX}.{slot}" for slot in SLOTS), [*skills, *[""] * MAX_SKILLS], strict=False)

    def _show_errors(self, faults: Iterable[Fault], slots: Sequence[str]) -> None:
        for fault in faults:
            name = slots[int(fault.path[1])] if fault.path[0] == "skills" else fault.dotted_path
            self.fields.error(f"{PREFIX}.{name}", fault_message(fault))


_TEAMS_IN_MENU = 50


def saved_options(request: HttpRequest, catalogue: Catalogue) -> list[tuple[str, str]]:
    """Return a menu option for each member of the visitor's latest teams on this pack."""
    teams = store.teams_of(device_of(request).owner).filter(deleted_at=None, revision__pack__slug=catalogue.slug)
    latest = Team.objects.filter(pk__in=list(teams.values_list("pk", flat=True)[:_TEAMS_IN_MENU]))
    options = []
    for key, _revision, team in store.snapshots(latest):
        title = team.name or _("Untitled team")
        for place, member in enumerate(team.members, 1):
            if hero := catalogue.heroes.get(member["hero"]):
                options.append((f"{key}-{place}", f"{member.get('nickname') or name_of(hero)} · {title}"))
    return options


def saved_member(request: HttpRequest, choice: str, catalogue: Catalogue) -> Member | None:
    """Return the member that an option of `saved_options` names, made legal on `catalogue`."""
    key, _dash, place = choice.partition("-")
    teams = store.teams_of(device_of(request).owner).filter(revision__pack__slug=catalogue.slug)
    team = teams.filter(key=key).first() if key.isalnum() else None
    members = store.open_team(team).members[max(0, int_or_zero(place) - 1) :][:1] if team else ()
    return next(iter(repair(members, catalogue).members), None)
