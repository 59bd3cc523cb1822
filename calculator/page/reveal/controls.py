from typing import Any

from django.utils.translation import gettext as _

from calculator.page.editors import STAGES
from calculator.page.reveal.form import HITS, KNOWN_ABSENT, MOMENT_FIELDS, RevealForm
from core.pages.controls import Control, Options
from core.pages.responses import int_or_zero
from core.wording.names import capitalized, name_of
from rules.catalogue import Catalogue, Kind
from rules.display.labels import points_text
from rules.display.links import CUSTOM
from rules.display.options import extra_options, listed_options, option_label, select_options
from rules.engine.terms import STATS, STATUSES
from rules.wording.terms import stat_name, status_name

Context = dict[str, Any]


class RevealControls:
    def __init__(self, form: RevealForm, catalogue: Catalogue, saved: Options, with_all_options: bool) -> None:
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
            "foe": self._picker("foe", "heroes"),
            "item": self._known("item", "items", _("No item")),
            "trait": self._known("trait", "traits", _("No trait")),
            "rounding": self._fields.control("rounding", roundings, "nearest"),
            "observations": [self._observation(name) for name in self._form.names],
        }

    def _known(self, name: str, kind: Kind, absent: str) -> Control:
        listed = listed_options(self._catalogue, kind, [self._fields.state[name]])
        return self._fields.control(name, [("", _("Unknown")), (KNOWN_ABSENT, absent), *listed])

    def _picker(self, name: str, kind: Kind) -> Control:
        value, entries = self._fields.state[name], self._catalogue.entries(kind)
        if (
            not self._with_all_options
        ):  # the page's pickers have their own list, so an update sends only what is selected
            return self._fields.control(
                name, [(value, option_label(entries[value]))] if value in entries else extra_options(kind)
            )
        return self._fields.control(name, [o for o in select_options(self._catalogue, kind, [value]) if o[0] != CUSTOM])

    def _observation(self, name: str) -> Context:
        fields, heroes = self._fields, self._catalogue.heroes
        seen, hero, foe = (
            fields.state[f"{name}.seen"],
            heroes.get(fields.state[f"{name}.hero"]),
            heroes.get(fields.state["foe"]),
        )
        sorts = [
            ("dealt", _("I hit it")),
            ("taken", _("It hit me")),
            ("moved_first", _("I moved first")),
            ("moved_second", _("It moved first")),
        ]
        user, (own_stat, foe_stat) = foe if seen == "taken" else hero, self._form.stats(name)
        not_given, is_first = ("", _("Not given")), self._form.is_first(name)
        stages, hp_hint = [not_given, *STAGES], "100%" if is_first else _("Unknown")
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
        moment = [
            (_("My %(stat)s stage") % {"stat": stat_name(own_stat)}, fields.control(f"{name}.stage", stages), ""),
            (
                _("Its %(stat)s stage") % {"stat": stat_name(foe_stat)},
                fields.control(f"{name}.foe_stage", stages),
                "",
            ),
            (_("My status"), fields.control(f"{name}.status", statuses), ""),
            (_("Its status"), fields.control(f"{name}.foe_status", statuses), ""),
            (_("My HP before"), fields.control(f"{name}.hp"), hp_hint),
            (_("Its HP before"), fields.control(f"{name}.foe_hp"), hp_hint),
            (_("Terrain"), fields.control(f"{name}.terrain", terrains), ""),
        ]
        return {
            "name": name,
            "is_hit": seen in HITS,
            "seen": fields.control(f"{name}.seen", sorts),
            "hero": self._picker(f"{name}.hero", "heroes"),
            "item": self._picker(f"{name}.item", "items"),
            "trait": self._picker(f"{name}.trait", "traits"),
            "saved": self._saved and Control(f"{name}.saved", "", options=[("", _("Choose…")), *self._saved]),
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

    def _summary(self, name: str) -> str:
        state, catalogue = self._fields.state, self._catalogue
        points = points_text({stat: int_or_zero(state[f"{name}.points.{stat}"].strip()) for stat in STATS})
        entries = (catalogue.traits.get(state[f"{name}.trait"]), catalogue.items.get(state[f"{name}.item"]))
        return " · ".join([points, *(name_of(entry) for entry in entries if entry)])
