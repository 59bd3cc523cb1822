"""The team editor's view, and its panel for the open member."""

from collections.abc import Iterable, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.pages.controls import Control
from core.pages.links import Pair, encode
from core.pages.responses import Context, is_update
from core.pages.tabs import open_tabs
from core.wording.names import name_of
from packs.menus import MAX_OPTIONS
from rules.catalogue import Catalogue, Kind
from rules.display.icons import CATEGORY_ICONS, emblem, item_icon
from rules.display.labels import (
    SPREAD_NAMES,
    build_fields,
    effects_text,
    points_budget,
    skill_facts,
    stat_rows,
    type_chip,
)
from rules.display.links import CUSTOM, SLOTS
from rules.display.options import extra_options, listed_options, option_label
from rules.display.picks import Offer, hero_picker, picked_build, set_buttons, with_named_heroes
from rules.display.set_links import save_set_link
from rules.engine.builds import may_hold
from rules.engine.entries import PackHero
from rules.engine.solve.goals import MAX_GOALS
from rules.engine.suggest import SPREADS
from rules.engine.terms import TEAM_SIZE
from rules.sets import spread_for
from rules.wording.effects import describe
from teambuilder.advice.hero_panel import hero_panel
from teambuilder.advice.question import Question
from teambuilder.advice.taking import take
from teambuilder.against import Against
from teambuilder.common.views.editor import BaseEditorView
from teambuilder.display import team_paragraphs
from teambuilder.forms import PREFIX, EditorForm
from teambuilder.goal_edits import AIMS, GoalRefused, with_goal
from teambuilder.lineup import Lineup, Member
from teambuilder.repair import broken_by_patch, repair
from teambuilder.saved_builds import saved_builds
from teambuilder.text.write import write_team
from teambuilder.views.against_form import AgainstForm
from teambuilder.views.analysis_panel import AnalysisPanel
from teambuilder.views.goal_panel import goal_panel
from teambuilder.views.tabs import TABS
from teambuilder.views.teams import my_teams
from teambuilder.views.threats import ThreatsPanel


class TeamEditorView(BaseEditorView[Lineup, EditorForm]):
    list_views, form_class = my_teams, EditorForm
    template, member_param = "teambuilder/editor.html", "member"
    changed_elsewhere_text = gettext_noop("This team was changed elsewhere, and this page now shows that.")
    _against_form: AgainstForm | None = None

    def _against(self, catalogue: Catalogue) -> AgainstForm:
        self._against_form = self._against_form or AgainstForm(self.request, catalogue, self.params, self.team.key)
        return self._against_form

    def _read_form(self, catalogue: Catalogue) -> EditorForm:
        self.params = with_named_heroes(self.params, catalogue)
        form = super()._read_form(catalogue)
        self._add_goal(form)
        # A suggestion is for the empty place that its page showed. If that has just been filled, it is dropped.
        if form.member is None and str(form.index) == self.params.get("editing") and "take" in self.params:
            take(form, self.params["take"])
        return form

    def _add_goal(self, form: EditorForm) -> None:
        member, catalogue, typed = form.member, form.lineup.catalogue, self.params
        aim = next((aim for aim in AIMS if aim == typed.get("goal.aim")), None)
        if member is None or aim is None or form.fields.errors() or str(form.index) != typed.get("editing"):
            return
        if not (pick := typed.get("goal.foe")):
            return
        if (foe := picked_build(catalogue, pick)) is None:
            form.fields.note("goal", _("The pack has no hero “%(name)s”.") % {"name": pick[:60]})
            return
        try:
            form.replace_member(with_goal(member, aim, foe.loadout, catalogue))
            form.undo = []  # as after any edit of a member
        except GoalRefused as refusal:
            form.fields.note("goal", str(refusal))

    def _paragraphs(self, lineup: Lineup) -> list[str]:
        return team_paragraphs(lineup)

    def _move_to(self, lineup: Lineup, current: Catalogue) -> Lineup:
        return lineup._replace(catalogue=current, members=repair(lineup.members, current).members)

    def _patch_context(self, lineup: Lineup, current: Catalogue) -> Context:
        return {"faults": broken_by_patch(lineup.members, current), "changes": repair(lineup.members, current).changes}

    def _view_pairs(self, lineup: Lineup) -> list[Pair]:
        return [*self._against(lineup.catalogue).against.pairs, *open_tabs(TABS, self.params).params.items()]

    def _context(self, form: EditorForm) -> Context:
        lineup, request, is_full_page = form.lineup, self.request, not is_update(self.request)
        catalogue, foes = lineup.catalogue, self._against(lineup.catalogue)
        can_add_goal = form.member is not None and len(form.member.goals) < MAX_GOALS
        analysis = AnalysisPanel(lineup, foes.against)
        threats = ThreatsPanel(lineup, foes.against, self.team.key, form.index if can_add_goal else None)
        return {
            "cards": analysis.cards,
            "tabs": self._open_tabs(form),
            "open_card": form.member and analysis.cards[form.index],
            "free_places": range(len(lineup.members), TEAM_SIZE),
            "panel": MemberPanel(
                form, saved_builds(request, catalogue, self.team.key), with_all_options=is_full_page
            ).context(),
            "goal_refusal": form.fields.messages.get("goal"),
            "goals": form.member and goal_panel(form.member, catalogue, self.params, request),
            "calculator_address": form.member and threats.calculator_address(form.index),
            "save_set_url": form.member and save_set_link(catalogue, form.member.loadout.side, form.member.skills),
            "against": foes.context(),
            "threats": threats.context(),
            "analysis": analysis.context(threats.origins),
            "suggest": self._advice(form),
            "onward": self._onward_links(foes.against),
        }

    def _open_tabs(self, form: EditorForm) -> dict[str, str]:
        """Return the open tabs. The open member's comes first if it has an error, or its hero is yet to be chosen."""
        has_error = any(name.startswith(f"{PREFIX}.") for name in form.fields.errors())
        tabs = open_tabs(TABS, self.params).by_row
        return tabs | {"pane": "set"} if has_error or not (form.member or "pane" in self.params) else tabs

    def _onward_links(self, against: Against) -> dict[str, str]:
        """Return the addresses of other pages. A lone rival is already the other team there."""
        versus = battle = {"ours": self.team.key}
        if (rival := against.rival) and rival.is_pasted:
            battle = battle | {"text": write_team(rival.name, [*map(Member.of, rival.builds)], against.catalogue)}
        elif rival:
            versus = battle = battle | {"theirs": rival.reference}
        return {
            "versus": reverse("versus", query=versus),
            "battle": reverse("new_battle", query=battle),
            "import": reverse("import_team", query=[("into", self.team.key), *against.pairs]),
        }

    def _advice(self, form: EditorForm) -> Context:
        builds = [member.build for member in form.members]
        question = Question(self._against(form.lineup.catalogue).against, builds, form.index, self.team.key)
        return {
            "set": question.address("suggest_set"),
            "hero": question.address("suggest_hero"),
            "team": question._replace(place=len(builds)).address("complete_team"),
            "panel": None if form.member else hero_panel(question),
        }


class MemberPanel:
    """Builds the context of the open member's fields."""

    def __init__(self, form: EditorForm, saved: Sequence[Offer], with_all_options: bool) -> None:
        """Without `with_all_options`, a picker lists only its selected option: the page already has the rest."""
        self._form = form
        self._saved = saved
        self._fields = form.fields
        self._catalogue = form.lineup.catalogue
        self._with_all_options = with_all_options

    def context(self) -> Context:
        catalogue, fields = self._catalogue, self._fields
        hero = catalogue.heroes.get(self._value("hero"))
        context: Context = {"prefix": PREFIX, "hero": self._picker("hero", "heroes"), "has_hero": hero is not None}
        if hero is None:
            return context
        item, trait = catalogue.items.get(self._value("item")), catalogue.traits.get(self._value("trait"))
        points, holdable = self._form.typed_points, [slug for slug, i in catalogue.items.items() if may_hold(hero, i)]
        stats = stat_rows(hero, points, trait)
        for stat, row in stats.items():
            row["points"] = control = fields.control(f"{PREFIX}.points.{stat}", (), "0")
            row["final"] = "–" if fields.has_error(control.name) else row["final"]
        return context | {
            "emblem": emblem(hero),
            "name": name_of(hero),
            "type": type_chip(hero.type, catalogue),
            "sets": set_buttons(PREFIX, catalogue, fields.state, self._saved),
            "nickname": fields.control(f"{PREFIX}.nickname"),
            "passive": name_of(hero.passive),
            "passive_text": effects_text(hero.passive, catalogue),
            "item": self._picker("item", "items", holdable),
            "holdable": " ".join(["-", *holdable]),
            "item_text": effects_text(item, catalogue) if item else "",
            "item_icon": item and item_icon(item),
            "trait": self._picker("trait", "traits"),
            "stats": stats.values(),
            "budget": points_budget(points),
            "points": fields.control(f"{PREFIX}.points"),
            "spreads": self._spreads(hero, build_fields(PREFIX, points, trait)),
            "slots": [self._slot(slot, hero) for slot in SLOTS],
        }

    def _value(self, name: str) -> str:
        return self._fields.state.get(f"{PREFIX}.{name}", "")

    def _picker(self, name: str, kind: Kind, only: Sequence[str] | None = None) -> Control:
        entries, value = self._catalogue.entries(kind), self._value(name)
        slugs: Iterable[str] = [value] * (value in entries)
        if self._with_all_options and only is None:
            slugs = dict(listed_options(self._catalogue, kind, slugs))
        elif self._with_all_options and only:
            slugs = dict.fromkeys([*slugs, *only[:MAX_OPTIONS]])
        options = [option for option in extra_options(kind) if option[0] != CUSTOM]
        options += [("", _("Choose a hero"))] * (kind == "heroes" and not value)
        options += [(slug, option_label(entries[slug])) for slug in slugs]
        control = self._fields.control(f"{PREFIX}.{name}", options)
        if kind == "heroes" and self._with_all_options:
            return hero_picker(control, self._catalogue, self._saved)
        return control

    def _spreads(self, hero: PackHero, current: dict[str, str]) -> list[Context]:
        skills = [skill for slot in SLOTS if (skill := self._catalogue.skills.get(self._value(slot)))]
        builds = {name: build_fields(PREFIX, *spread_for(self._catalogue, name, hero, skills)) for name in SPREADS}
        builds["none"][f"{PREFIX}.trait"] = current[f"{PREFIX}.trait"]
        return [
            {"id": name, "label": _(SPREAD_NAMES[name]), "set": encode(changes.items()), "on": changes == current}
            for name, changes in builds.items()
        ]

    def _slot(self, slot: str, hero: PackHero) -> Context:
        taken = {self._value(other) for other in SLOTS} - {self._value(slot)}
        offered = [slug for slug in hero.skills if slug not in taken]
        skill = self._catalogue.skills.get(self._value(slot))
        return {
            "number": slot[-1],
            "skill": self._picker(slot, "skills", offered),
            "offered": " ".join(["-", *offered]),
            "type": skill and type_chip(skill.type, self._catalogue),
            "icon": skill and CATEGORY_ICONS[skill.category],
            "facts": skill and skill_facts(skill),
            "effects": skill and " ".join(describe(skill, self._catalogue)),
        }
