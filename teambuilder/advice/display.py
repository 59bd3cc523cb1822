"""Suggested sets and heroes, as templates show them."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from core.pages.responses import Context
from core.wording.faults import fault_message
from core.wording.names import name_of
from core.wording.numbers import decimal, estimate_text, whole_percent
from rules.catalogue import Catalogue
from rules.display.duels import build_warnings, chance_mark
from rules.display.icons import ROLE_ICONS, emblem, item_icon
from rules.display.labels import ROLE_NAMES, effects_text, points_text
from rules.display.links import calculator_link
from rules.display.options import option_label
from rules.engine.duel.solve import Bounds, entering
from rules.engine.roles import ROLES, roles_of
from rules.sets import Build, NamedBuild
from rules.wording.sets import set_name
from teambuilder.advice.heroes import HeroSuggestion
from teambuilder.advice.sets import Flipped, SetSuggestion
from teambuilder.against import Against
from teambuilder.display import skill_chip


def is_same_set(first: Build, second: Build) -> bool:
    """The order of the skills does not count."""
    keys = {each._replace(skills=tuple(sorted(each.skills, key=lambda s: s.slug))).key for each in (first, second)}
    return len(keys) == 1


def build_parts(build: Build, catalogue: Catalogue) -> Context:
    return {
        "name": name_of(build.hero),
        "emblem": emblem(build.hero),
        "item": name_of(build.item) if build.item else _("No item"),
        "item_text": effects_text(build.item, catalogue) if build.item else "",
        "trait": option_label(build.trait) if build.trait else _("No trait"),
        "points": points_text(build.points),
        "item_icon": build.item and item_icon(build.item),
        "skills": [skill_chip(skill, catalogue) for skill in build.skills],
    }


class Cards:
    """Describes builds that were measured against the same foes."""

    def __init__(self, against: Against) -> None:
        self._against, self._catalogue = against, against.catalogue

    def warnings(self, builds: Iterable[Build]) -> list[str]:
        """Say what these builds' figures leave out, or why they mean little."""
        texts = self._against.warnings
        if not any(skill.is_attack for skill in self._catalogue.pack.skills):
            texts.append(_("This pack has no attack, so its duels say little."))
        return texts + self._unmodelled(*builds, *self._foes)

    def share(self, build: Build, win_rate: float) -> str:
        """Return the build's estimated share of duels won, with a star if it is not exact."""
        return estimate_text(win_rate) + "*" * bool(self._unmodelled(build, *self._foes))

    def hero(self, found: HeroSuggestion, team: Sequence[Build]) -> Context:
        build = found.candidate.build
        held = {role for member in team for role in roles_of(self._catalogue, member.loadout)}
        new_roles = roles_of(self._catalogue, build.loadout).keys() - held
        covers = [self._duel(build, foe, duel) | {"answers": answers} for foe, duel, answers in found.covers]
        return build_parts(build, self._catalogue) | {
            "key": build.key,
            "slug": build.hero.slug,
            "set": set_name(found.candidate.source),
            "share": self.share(build, found.win_rate),
            "gauntlet": decimal(round(10 * found.gauntlet), 10),
            "covers": covers,
            "reasons": {each["name"]: each for each in covers}.values(),  # two sets of one hero are named once
            "roles": [(_(ROLE_NAMES[role]), ROLE_ICONS[role]) for role in ROLES if role in new_roles],
        }

    def set(self, found: SetSuggestion, mine: Build, my_win_rate: float) -> Context:
        build = found.build
        parts, old = build_parts(build, self._catalogue), build_parts(mine, self._catalogue)
        rival = found.newly_beats[0].foe if found.newly_beats else self._against.foes[0]
        return parts | {
            "key": build.key,
            "share": self.share(build, found.win_rate),
            "is_better": whole_percent(found.win_rate) > whole_percent(my_win_rate),
            "parts": [
                {"now": parts[name], "is_new": is_new, "was": old[name] if is_new and had else ""}
                for name, had in (("item", mine.item), ("trait", mine.trait), ("points", any(mine.points.values())))
                for is_new in [parts[name] != old[name]]
            ],
            "skills": [skill | {"is_new": skill not in old["skills"]} for skill in parts["skills"]],
            "dropped": [skill["name"] for skill in old["skills"] if skill not in parts["skills"]],
            "beats": self._flipped(build, mine, found.newly_beats),
            "loses_to": self._flipped(build, mine, found.newly_loses_to),
            "calculator": self._duel_address(build, rival.build),
        }

    @property
    def _foes(self) -> list[Build]:
        return [foe.build for foe in self._against.foes]

    def _unmodelled(self, *builds: Build) -> list[str]:
        return [fault_message(fault) for fault in build_warnings(self._catalogue, (((), build) for build in builds))]

    def _flipped(self, build: Build, mine: Build, duels: Sequence[Flipped]) -> list[Context]:
        return [
            self._duel(build, foe, after) | {"before": chance_mark(before, not self._unmodelled(mine, foe.build))}
            for foe, before, after in duels
        ]

    def _duel(self, build: Build, foe: NamedBuild, bounds: Bounds) -> Context:
        return {
            "name": name_of(foe.build.hero),
            "emblem": emblem(foe.build.hero),
            "origin": self._against.origin(foe),
            "mark": chance_mark(bounds, not self._unmodelled(build, foe.build)),
            "address": self._duel_address(build, foe.build),
        }

    def _duel_address(self, build: Build, foe: Build) -> str:
        return calculator_link(self._catalogue, entering(build.loadout), entering(foe.loadout))
