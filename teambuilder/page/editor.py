"""The team editor."""

from django.utils.translation import gettext_noop

from core.pages.live import is_update
from rules.catalogue import Catalogue
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import USUAL_SPREAD, spread_build
from rules.engine.terms import TEAM_SIZE
from teambuilder.common.page.editor import Context, Editor
from teambuilder.page.cards import member_name
from teambuilder.page.collection import my_teams
from teambuilder.page.comparison import team_paragraphs
from teambuilder.page.draft import Draft
from teambuilder.page.goal_edits import AIMS, GoalRefused, with_goal
from teambuilder.page.goal_panel import goal_panel
from teambuilder.page.report import Report, spread_of
from teambuilder.page.saved_heroes import saved_member, saved_options
from teambuilder.page.sheet import Sheet
from teambuilder.repair import broken_by_patch, repair
from teambuilder.shares import shares
from teambuilder.team import Lineup
from teambuilder.text.write import write_team


class TeamEditor(Editor[Lineup, Draft]):
    collection, shares, draft_class = my_teams, shares, Draft
    template, share_view, place = "teambuilder/editor.html", "share", "member"
    caught_up = gettext_noop("This team was changed elsewhere, and this page now shows that.")

    def _read(self, catalogue: Catalogue) -> Draft:
        draft = super()._read(catalogue)
        self._add_goal(draft)
        return draft

    def _add_goal(self, draft: Draft) -> None:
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

    def _address(self, draft: Draft) -> str:
        address, spread = super()._address(draft), spread_of(self.asked.get("spread"))
        return address if spread == USUAL_SPREAD else f"{address}&spread={spread}"

    def _context(self, draft: Draft) -> Context:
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
