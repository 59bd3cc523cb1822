"""The team editor."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.pages.controls import Control
from core.pages.links import encode
from core.pages.responses import is_update
from core.pages.svg import bar_width
from core.wording.names import name_of
from packs.menus import MAX_SENT
from rules.catalogue import Catalogue, Kind
from rules.display.labels import (
    SPREAD_NAMES,
    build_fields,
    effects_text,
    emblem,
    points_budget,
    skill_facts,
    stat_rows,
    type_chip,
)
from rules.display.links import CUSTOM, SLOTS
from rules.display.options import extra_options, listed_options, option_label
from rules.engine.builds import may_hold
from rules.engine.entries import PackHero
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import SPREADS, USUAL_SPREAD, spread_build
from rules.engine.terms import MAX_POINTS, TEAM_SIZE
from rules.wording.effects import describe
from teambuilder.common.views.editor import BaseEditorView, Context
from teambuilder.display import member_name, team_paragraphs
from teambuilder.forms import PREFIX, EditorForm, saved_member, saved_options
from teambuilder.goals import AIMS, GoalRefused, with_goal
from teambuilder.lineup import Lineup
from teambuilder.repair import broken_by_patch, repair
from teambuilder.store import shares
from teambuilder.text.write import write_team
from teambuilder.views.goal_panel import goal_panel
from teambuilder.views.report import Report, spread_of
from teambuilder.views.teams import my_teams


class TeamEditor(BaseEditorView[Lineup, EditorForm]):
    collection, shares, draft_class = my_teams, shares, EditorForm
    template, share_view, place = "teambuilder/editor.html", "share", "member"
    caught_up = gettext_noop("This team was changed elsewhere, and this page now shows that.")

    def _read(self, catalogue: Catalogue) -> EditorForm:
        draft = super()._read(catalogue)
        self._add_goal(draft)
        return draft

    def _add_goal(self, draft: EditorForm) -> None:
        member, catalogue, typed = draft.member, draft.lineup.catalogue, self.asked
        aim = next((aim for aim in AIMS if aim == typed.get("goal.aim")), None)
        if member is None or aim is None or draft.fields.errors() or str(draft.index) != typed.get("editing"):
            return
        if hero := catalogue.heroes.get(typed.get("goal.foe", "")):
            build = spread_build(spread_of(typed.get("spread")), hero, catalogue.trait_pairs)
            foe = Loadout(Side.fresh(hero, *build), ())
        elif typed.get("goal.saved") and (saved := saved_member(self.request, typed["goal.saved"], catalogue)):
            foe = saved.loadout
        else:
            return
        try:
            draft.put(with_goal(member, aim, foe, catalogue))
            draft.undo = []  # as after any edit of a member
        except GoalRefused as refusal:
            draft.fields.note("goal", str(refusal))

    def _text(self, lineup: Lineup) -> str:
        return write_team(lineup.name, lineup.members, lineup.catalogue)

    def _paragraphs(self, lineup: Lineup) -> list[str]:
        return team_paragraphs(lineup)

    def _repaired(self, lineup: Lineup, current: Catalogue) -> Lineup:
        return lineup._replace(catalogue=current, members=repair(lineup.members, current).members)

    def _patch(self, lineup: Lineup, current: Catalogue) -> Context:
        return {"faults": broken_by_patch(lineup.members, current), "changes": repair(lineup.members, current).changes}

    def _address(self, draft: EditorForm) -> str:
        address, spread = super()._address(draft), spread_of(self.asked.get("spread"))
        return address if spread == USUAL_SPREAD else f"{address}&spread={spread}"

    def _context(self, draft: EditorForm) -> Context:
        lineup, request, is_whole = draft.lineup, self.request, not is_update(self.request)
        catalogue, report = lineup.catalogue, Report(lineup, spread_of(self.asked.get("spread")), self.team.key)
        return {
            "cards": report.cards,
            "free_places": range(len(lineup.members), TEAM_SIZE),
            "member_name": draft.member and member_name(draft.member),
            "sheet": Sheet(draft, with_all_options=is_whole).context(),
            "goal_refusal": draft.fields.messages.get("goal"),
            "goals": draft.member
            and goal_panel(draft.member, catalogue, self.asked, saved_options(request, catalogue), is_whole),
            "calculator_address": draft.member and report.calculator_address(draft.index),
            "report": report.context(),
        }


class Sheet:
    def __init__(self, draft: EditorForm, with_all_options: bool) -> None:
        """An update comes from a page whose pickers have their own list, so it sends only what is selected."""
        self._draft = draft
        self._fields = draft.fields
        self._catalogue = draft.lineup.catalogue
        self._with_all_options = with_all_options

    def context(self) -> Context:
        catalogue, fields = self._catalogue, self._fields
        hero = catalogue.heroes.get(self._value("hero"))
        context: Context = {"prefix": PREFIX, "hero": self._picker("hero", "heroes"), "has_hero": hero is not None}
        if hero is None:
            return context
        item, trait = catalogue.items.get(self._value("item")), catalogue.traits.get(self._value("trait"))
        points, holdable = self._draft.typed_points, [slug for slug, i in catalogue.items.items() if may_hold(hero, i)]
        stats = stat_rows(hero, points, trait)
        for stat, row in stats.items():
            row["points"] = control = fields.control(f"{PREFIX}.points.{stat}", (), "0")
            row["final"] = "–" if fields.has_error(control.name) else row["final"]
        return context | {
            "emblem": emblem(hero, name_of(hero)),
            "name": name_of(hero),
            "type": type_chip(hero.type, catalogue),
            "nickname": fields.control(f"{PREFIX}.nickname"),
            "passive": name_of(hero.passive),
            "passive_text": effects_text(hero.passive, catalogue),
            "item": self._picker("item", "items", holdable),
            "holdable": " ".join(["-", *holdable]),
            "item_text": effects_text(item, catalogue) if item else "",
            "trait": self._picker("trait", "traits"),
            "stats": stats.values(),
            "budget": points_budget(points) | {"bar": bar_width(MAX_POINTS - sum(points.values()), MAX_POINTS)},
            "points": fields.control(f"{PREFIX}.points"),
            "spreads": self._spreads(hero, build_fields(PREFIX, points, trait)),
            "slots": [self._slot(slot, hero) for slot in SLOTS],
        }

    def _value(self, name: str) -> str:
        return self._fields.state.get(f"{PREFIX}.{name}", "")

    def _picker(self, name: str, kind: Kind, only: Sequence[str] | None = None) -> Control:
        entries, value = self._catalogue.entries(kind), self._value(name)
        slugs: Iterable[str] = [value] * (value in entries)
        if self._with_all_options:
            slugs = (
                dict.fromkeys([*slugs, *only[:MAX_SENT]])
                if only is not None
                else dict(listed_options(self._catalogue, kind, slugs))
            )
        options = [option for option in extra_options(kind) if option[0] != CUSTOM]
        options += [("", _("Choose a hero"))] * (kind == "heroes" and not value)
        return self._fields.control(
            f"{PREFIX}.{name}", options + [(slug, option_label(entries[slug])) for slug in slugs]
        )

    def _spreads(self, hero: PackHero, now: dict[str, str]) -> list[Context]:
        builds = {
            name: build_fields(PREFIX, *spread_build(name, hero, self._catalogue.trait_pairs)) for name in SPREADS
        }
        builds["none"][f"{PREFIX}.trait"] = now[f"{PREFIX}.trait"]
        return [
            {"id": name, "label": _(SPREAD_NAMES[name]), "set": encode(changes.items()), "on": changes == now}
            for name, changes in builds.items()
        ]

    def _slot(self, slot: str, hero: PackHero) -> Context:
        taken = {self._value(other) for other in SLOTS} - {self._value(slot)}
        offered, skill = (
            [slug for slug in hero.skills if slug not in taken],
            self._catalogue.skills.get(self._value(slot)),
        )
        return {
            "number": slot[-1],
            "skill": self._picker(slot, "skills", offered),
            "offered": " ".join(["-", *offered]),
            "type": skill and type_chip(skill.type, self._catalogue),
            "facts": skill and skill_facts(skill),
            "effects": skill and " ".join(describe(skill, self._catalogue)),
        }
