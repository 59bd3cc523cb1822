"""The reveal page's inputs, and its results with the assumptions behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.forms.reveal import HITS, KNOWN_ABSENT, MOMENT_FIELDS, RevealForm
from calculator.panels.editors import STAGE_OPTIONS
from calculator.solve.reveal import RevealResult, SetFit, example_query, remaining_entries, set_fits, sorted_candidates
from calculator.solve.wording import ignored_text
from core.entry import Entry
from core.forms import Options
from core.pages.controls import Control
from core.pages.responses import Context, int_or_zero
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import capitalized, name_of
from core.wording.numbers import all_of, decimal, percent, span
from rules.catalogue import Catalogue, Kind
from rules.display.labels import points_text
from rules.display.links import CUSTOM
from rules.display.options import is_searched, listed_options, select_options, selected_option
from rules.display.picks import Offer, build_facts, hero_picker, set_buttons
from rules.engine.solve.observation import Figure
from rules.engine.solve.reveal import Candidate, ranges
from rules.engine.terms import MAX_STAT_POINTS, STATS, STATUSES
from rules.wording.sets import set_name
from rules.wording.terms import stat_name, status_name

_GROUPS_SHOWN = 8
_POINT_VALUES = MAX_STAT_POINTS + 1


class RevealControls:
    """Builds the context of the inputs. `saved` lists the visitor's saved builds."""

    def __init__(self, form: RevealForm, catalogue: Catalogue, saved: Sequence[Offer], with_all_options: bool) -> None:
        self._form, self._fields, self._catalogue = form, form.fields, catalogue
        self._saved, self._with_all_options = saved, with_all_options

    def context(self) -> Context:
        roundings = [
            ("nearest", _("To the nearest")),
            ("down", _("Down")),
            ("up", _("Up")),
            ("any", _("I do not know")),
        ]
        return {
            "foe": replace(self._picker("foe", "heroes"), is_cut_short=is_searched(self._catalogue, "heroes")),
            "item": self._known_or_not("item", "items", _("No item")),
            "trait": self._known_or_not("trait", "traits", _("No trait")),
            "rounding": self._fields.control("rounding", roundings, "nearest"),
            "observations": [self._observation(name) for name in self._form.names],
        }

    def _known_or_not(self, name: str, kind: Kind, absent: str) -> Control:
        listed = listed_options(self._catalogue, kind, [self._fields.state[name]])
        return self._fields.control(name, [("", _("Unknown")), (KNOWN_ABSENT, absent), *listed])

    def _picker(self, name: str, kind: Kind) -> Control:
        value = self._fields.state[name]
        if not self._with_all_options:
            return self._fields.control(name, selected_option(self._catalogue, kind, value))
        return self._fields.control(name, [o for o in select_options(self._catalogue, kind, [value]) if o[0] != CUSTOM])

    def _own_hero(self, name: str) -> Control:
        picker = self._picker(name, "heroes")
        return hero_picker(picker, self._catalogue, self._saved) if self._with_all_options else picker

    def _observation(self, name: str) -> Context:
        fields, heroes = self._fields, self._catalogue.heroes
        seen = fields.state[f"{name}.seen"]
        hero, foe = heroes.get(fields.state[f"{name}.hero"]), heroes.get(fields.state["foe"])
        kinds = [
            ("dealt", _("I hit it")),
            ("taken", _("It hit me")),
            ("moved_first", _("I moved first")),
            ("moved_second", _("It moved first")),
        ]
        user = foe if seen == "taken" else hero
        not_given, is_first = ("", _("Not given")), self._form.is_first(name)
        stages, hp_hint = [not_given, *STAGE_OPTIONS], "100%" if is_first else _("Unknown")
        statuses = [not_given, *((status, capitalized(status_name(status))) for status in STATUSES)]
        terrains = [
            not_given,
            *((slug or KNOWN_ABSENT, label) for slug, label in select_options(self._catalogue, "terrains")),
        ]
        spent = [
            ("", _("Not spent, as this comes first") if is_first else _("Spent or not")),
            ("0", _("Not spent")),
            ("1", _("Spent")),
        ]
        stage_labels = (_("My %(stat)s stage"), _("Its %(stat)s stage"))
        moment = [
            (stage_labels[is_foes] % {"stat": stat_name(stat)}, fields.control(f"{name}.{field}", stages), "")
            for field, (is_foes, stat) in self._form.stage_fields(name).items()
        ]
        moment += [
            (_("My status"), fields.control(f"{name}.status", statuses), ""),
            (_("Its status"), fields.control(f"{name}.foe_status", statuses), ""),
            (_("My HP before"), fields.control(f"{name}.hp"), hp_hint),
            (_("Its HP before"), fields.control(f"{name}.foe_hp"), hp_hint),
        ]
        for label, field in ((_("My buffs"), f"{name}.buffs"), (_("Its buffs"), f"{name}.foe_buffs")):
            if self._catalogue.buffs or fields.state[field]:
                moment.append((label, fields.control(field, [not_given, *self._buff_options(fields.state[field])]), ""))
        moment.append((_("Terrain"), fields.control(f"{name}.terrain", terrains), ""))
        if shield := self._form.shield_field(name):
            label = _("Its shield before") if seen == "dealt" else _("My shield before")
            moment.append((label, fields.control(f"{name}.{shield}"), _("Not given")))
        return {
            "name": name,
            "is_hit": seen in HITS,
            "seen": fields.control(f"{name}.seen", kinds),
            "hero": self._own_hero(f"{name}.hero"),
            "item": self._picker(f"{name}.item", "items"),
            "trait": self._picker(f"{name}.trait", "traits"),
            "sets": set_buttons(name, self._catalogue, fields.state, self._saved, with_skills=False),
            "points": [(stat_name(stat), fields.control(f"{name}.points.{stat}")) for stat in STATS],
            "summary": self._summary(name),
            "skill": self._picker(f"{name}.skill", "skills"),
            "skill_label": _("Its skill") if seen == "taken" else _("My skill"),
            "user": user,
            "learned": " ".join(user.skills) if user else "",
            "foe_skill": self._picker(f"{name}.foe_skill", "skills"),
            "foe_learned": " ".join(foe.skills) if foe else "",
            "figure": fields.control(f"{name}.figure"),
            "measure": fields.control(f"{name}.measure", [("", _("HP lost")), ("damage", _("Damage, even past a KO"))]),
            "moment": moment,
            "spent": [
                (name_of(entry), fields.control(f"{name}.spent.{kind}", spent))
                for kind, entry in self._form.spendable(name).items()
            ],
            "ko": self._form.asks_about_ko(name) and fields.control(f"{name}.ko"),
            "foe_spent": fields.control(f"{name}.foe_spent", spent),
            "has_moment": any(fields.state[f"{name}.{key}"] for key in MOMENT_FIELDS),
        }

    def _buff_options(self, value: str) -> Options:
        """Offer each buff alone, and beside those that are chosen, so that one select builds any set."""
        buffs = self._catalogue.buffs
        chosen = [slug for slug in dict.fromkeys(value.split(",")) if slug in buffs]
        listed = [slug for slug, _label in listed_options(self._catalogue, "buffs", chosen)]
        sets = [chosen, *([*chosen, slug] for slug in listed if slug not in chosen), *([slug] for slug in listed)]
        options = {",".join(slugs): " + ".join(name_of(buffs[slug]) for slug in slugs) for slugs in sets if slugs}
        return [(KNOWN_ABSENT, _("No buff")), *options.items()]

    def _summary(self, name: str) -> str:
        state, catalogue = self._fields.state, self._catalogue
        points = points_text({stat: int_or_zero(state[f"{name}.points.{stat}"].strip()) for stat in STATS})
        entries = (catalogue.traits.get(state[f"{name}.trait"]), catalogue.items.get(state[f"{name}.item"]))
        return " · ".join([points, *(name_of(entry) for entry in entries if entry)])


def findings_context(result: RevealResult, counted: Sequence[str], group: int) -> Context:
    """Return what remains possible, or the conflict. The candidates are listed from index `group` on.

    `counted` holds the page's name for each of the request's observations.
    """
    revealed = result.revealed
    warnings = {
        "warnings": list(dict.fromkeys(map(fault_message, result.warnings))),
        "is_inexact": any(fault.code == "unmodelled" for fault in result.warnings),
    }
    if revealed.conflict is not None:
        names = [counted[index] for index in revealed.conflict]
        numbers, seen = all_of([name[1:] for name in names]), result.observations[revealed.conflict[0]].seen
        reach = _possible_span(revealed.reach, seen) if revealed.reach and isinstance(seen, Figure) else None
        return {"conflict": names, "numbers": numbers, "reach": reach, **warnings}
    (items, traits), candidates = remaining_entries(result), sorted_candidates(result)
    start = group if group < len(candidates) else 0
    end = min(start + _GROUPS_SHOWN, len(candidates))
    return {
        "ignored": [ignored_text(one, counted[one.observation][1:], len(items)) for one in revealed.ignored],
        "stats": [
            {
                "key": stat,
                "label": stat_name(stat),
                "points": _spans(points),
                "is_open": ranges(points) == [(0, MAX_STAT_POINTS)],
                "bars": [
                    (bar_width(low, _POINT_VALUES), bar_width(high - low + 1, _POINT_VALUES))
                    for low, high in ranges(points)
                ],
                "figures": span(*revealed.stats[stat]),
            }
            for stat, points in zip(STATS, revealed.points, strict=True)
        ],
        "sets": [_set_row(each, result) for each in set_fits(result)] * bool(counted),
        "items": _remaining(items, result.items, _("No item")),
        "traits": _remaining(traits, result.traits, _("No trait")),
        "candidates": [_candidate(candidate, result) for candidate in candidates[start:end]] * bool(counted),
        "groups": {
            "start": start,
            "shown": span(start + 1, end),
            "count": len(candidates),
            "before": str(max(0, start - _GROUPS_SHOWN)) if start else None,
            "after": end if end < len(candidates) else None,
        },
        **warnings,
    }


def _set_row(fit: SetFit, result: RevealResult) -> Context:
    build, row = fit.named.build, {"name": set_name(fit.named.source), "facts": build_facts(fit.named.build)}
    if fit.candidate:
        return row | {"address": f"{reverse('calculator')}?{example_query(result, fit.candidate, build.skills)}"}
    lacks = _("lacks %(skills)s") % {"skills": all_of([name_of(skill) for skill in fit.lacks])} if fit.lacks else ""
    return row | {"reason": lacks}


def _possible_span(ends: tuple[int, int], seen: Figure) -> Context:
    """Return the span of figures that a hit can give, to show beside an observed figure that fits no build."""
    shown = span(*(decimal(end, seen.out_of // 100) for end in ends))
    return {"span": percent(shown) if seen.rounding else shown, "has_gap": ends[0] < seen.amount < ends[1]}


def _spans(points: int) -> str:
    return ", ".join(span(low, high) for low, high in ranges(points))


def _names(entries: Sequence[Entry | None], absent: str) -> list[str]:
    return [name_of(entry) if entry else absent for entry in entries]


def _remaining(left: Sequence[Entry | None], tried: Sequence[Entry | None], absent: str) -> Context:
    left_ids = set(map(id, left))
    return {
        "left": _names(left, absent),
        "out": _names([entry for entry in tried if id(entry) not in left_ids], absent),
        "count": len(tried),
    }


def _candidate(candidate: Candidate, result: RevealResult) -> Context:
    def named(entries: Sequence[Entry | None], tried: Sequence[Entry | None], absent: str, any_one: str) -> str:
        if len(entries) == len(tried) > 1:
            return any_one
        entries_left = _remaining(entries, tried, absent)
        if len(entries_left["out"]) < len(entries) - 1:
            return _("%(any)s except %(names)s") % {"any": any_one, "names": all_of(entries_left["out"])}
        return ", ".join(entries_left["left"])

    observed_stats = {"hp", *(observation.stat for observation in result.observations)}
    query = example_query(result, candidate)
    return {
        "points": " / ".join(
            f"{_spans(points)} {stat_name(stat)}"
            for stat, points in zip(STATS, candidate.points, strict=True)
            if stat in observed_stats
        ),
        "items": named(candidate.items, result.items, _("No item"), _("Any item")),
        "traits": named(candidate.traits, result.traits, _("No trait"), _("Any trait")),
        "address": f"{reverse('calculator')}?{query}",
    }


class Assumption(NamedTuple):
    """Something that the search assumed, or left open, because the player gave no value."""

    text: str
    field_id: str  # the input that overrides it


def assumptions(form: RevealForm) -> list[tuple[str, list[Assumption]]]:
    """Return the assumptions, grouped under the number of each observation that has any."""
    found = ((name.removeprefix("o"), list(_observation_assumptions(form, name))) for name in form.counted)
    return [(number, assumed) for number, assumed in found if assumed]


def _observation_assumptions(form: RevealForm, name: str) -> Iterator[Assumption]:
    def about(field: str, text: str) -> Assumption:
        return Assumption(text, form.fields.control(f"{name}.{field}").id)

    lacks_own_hp, lacks_foe_hp = (not form.fields.text(f"{name}.{field}") for field in ("hp", "foe_hp"))
    if not form.is_first(name):
        if lacks_foe_hp:
            yield about("foe_hp", _("its HP unknown: give its bar"))
        if lacks_own_hp:
            yield about("hp", _("my HP unknown"))
        if form.asks_about_ko(name) and not form.fields.flag(f"{name}.ko"):
            yield about("ko", _("no KO"))
        return
    if lacks_foe_hp:
        yield about("foe_hp", _("both heroes at full HP") if lacks_own_hp else _("the foe at full HP"))
    elif lacks_own_hp:
        yield about("hp", _("my hero at full HP"))
    if not form.fields.text(f"{name}.foe_spent"):
        yield about("foe_spent", _("nothing spent"))
