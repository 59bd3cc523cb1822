"""A team's threats: their part of the analysis, and the view that works out their duels after the page is shown.

That view's address holds the builds themselves. So its answer is always about the team that the page shows, even if
another tab has saved a different one.
"""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from core.faults import Fault, InvalidInput
from core.pages.links import Pair, encode
from core.pages.responses import Context, error_page, int_or_zero, is_update, seconds_to_work
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.duels import duel_cell
from rules.display.labels import emblem
from rules.display.links import calculator_link
from rules.engine.suggest import SPREADS, USUAL_SPREAD, Spread
from rules.engine.terms import STATS
from rules.rival_duels import Pairing
from rules.sets import Build
from teambuilder.analysis import Threat, threats
from teambuilder.display import small_cards
from teambuilder.lineup import Lineup, Member, check_team
from teambuilder.schemas import TeamRequest
from teambuilder.store import build_digest
from teambuilder.views.goal_panel import aim_options

_SHOWN = 5


def spread_or_default(name: str | None) -> Spread:
    return next((spread for spread in SPREADS if spread == name), USUAL_SPREAD)


class ThreatsPanel:
    def __init__(
        self, lineup: Lineup, spread: Spread, team_key: str = "", goals_for: int | None = None, seconds: float = 0
    ) -> None:
        """With no `seconds` to work, it shows only the duels that are cached.

        With a `team_key`, links tell the calculator which member to save a build back to. `goals_for` is the index of
        the member that a threat's buttons add a goal to.
        """
        self._lineup, self._spread, self._team_key, self._goals_for = lineup, spread, team_key, goals_for
        self._threats = threats(lineup, spread, seconds) if lineup.members else []
        self._cards = small_cards(lineup.members, lineup.catalogue)

    def calculator_address(self, index: int) -> str:
        """Return the calculator's link for this member against the worst threat found so far."""
        catalogue, worst, own = self._lineup.catalogue, self._threats[0], self._lineup.members[index].loadout
        duel = worst.duels[index]
        sides = (duel.ours, duel.theirs) if duel else Pairing(own.side, own.skills, worst.foe).loadouts(catalogue)
        return calculator_link(catalogue, *sides, *self._save_back_params(index))

    def context(self) -> Context:
        duels = [duel for threat in self._threats for duel in threat.duels]
        done = sum(duel is not None for duel in duels)
        return {
            "cards": self._cards,
            "rows": [self._row(threat) for threat in self._threats[:_SHOWN]],
            "counted": len(self._threats),
            "roster_size": len(self._lineup.catalogue.heroes),
            "done": done,
            "total": len(duels),
            "later": self._address() if done < len(duels) else "",
            "goals_for": None if self._goals_for is None else self._cards[self._goals_for]["hero"],
            "aims": aim_options(),
        }

    def _row(self, threat: Threat) -> Context:
        catalogue, hero = self._lineup.catalogue, threat.foe.hero
        return {
            "slug": hero.slug,
            "pick": Build(catalogue.heroes[hero.slug or ""], None, threat.foe.trait, threat.foe.points, ()).key,
            "name": name_of(hero),
            "emblem": emblem(hero, name_of(hero)),
            "beats": threat.beats,
            "is_complete": all(threat.duels),
            "cells": [
                {"name": card["name"]} | (duel_cell(catalogue, duel, *self._save_back_params(index)) if duel else {})
                for index, (card, duel) in enumerate(zip(self._cards, threat.duels, strict=True))
            ],
        }

    def _save_back_params(self, index: int) -> list[Pair]:
        if not self._team_key:
            return []
        return [("a.from", f"{self._team_key}-{index + 1}-{build_digest(self._lineup.members[index])}")]

    def _address(self) -> str:
        pairs: list[Pair] = [("pack", self._lineup.catalogue.pinned), ("spread", self._spread)]
        pairs += [("member", _member_param(member)) for member in self._lineup.members]
        pairs += [("team", self._team_key)] if self._team_key else []
        pairs += [] if self._goals_for is None else [("goals", self._goals_for + 1)]
        return f"{reverse('threats')}?{encode(pairs)}"


@require_safe
@gzip_page
@never_cache
def threats_page(request: HttpRequest) -> HttpResponse:
    """Work on a team's duels for a short time. A script gets the panel alone, and a visitor gets it as a page."""
    given = request.GET
    catalogue = PackRepository().find(Catalogue, given.get("pack", "")[:200])
    if isinstance(catalogue, Fault):
        return error_page(request, 410 if catalogue.code == "pack_removed" else 404, fault_message(catalogue))
    try:
        members = [_member_fields(text) for text in given.getlist("member")]
        lineup = check_team(TeamRequest.model_validate({"members": members}), catalogue)
    except InvalidInput as error:
        return error_page(request, 400, fault_message(error.faults[0]))
    except (ValueError, ValidationError):
        raise BadRequest from None
    if not lineup.members:
        raise BadRequest
    index = int_or_zero(given.get("goals")) - 1
    goals_for = index if is_update(request) and 0 <= index < len(lineup.members) else None
    spread = spread_or_default(given.get("spread"))
    panel = ThreatsPanel(lineup, spread, given.get("team", "")[:100], goals_for, seconds_to_work(request))
    context = {"threats": panel.context(), "catalogue": catalogue, "section": "teams"}
    if not is_update(request):
        return render(request, "teambuilder/threats_page.html", context)
    context["links"] = [panel.calculator_address(index) for index in range(len(lineup.members))]
    return render(request, "teambuilder/threats.html", context)


def _member_param(member: Member) -> str:
    """Return a member as `hero~item~trait~points~skills~nickname`, with dots between its points and its skills."""
    slugs = [entry.slug if entry else "" for entry in (member.hero, member.item, member.trait)]
    points = ".".join(str(member.points.get(stat, 0)) for stat in STATS)
    return "~".join([*slugs, points, ".".join(skill.slug for skill in member.skills), member.nickname or ""])


def _member_fields(text: str) -> Context:
    """Read what `_member_param` wrote. Raises `ValueError`."""
    hero, item, trait, points, skills, nickname = text.split("~", 5)
    return {
        "hero": hero,
        "item": item or None,
        "trait": trait or None,
        "points": dict(zip(STATS, map(int, points.split(".")), strict=True)),
        "skills": skills.split(".") if skills else [],
        "nickname": nickname or None,
    }
