"""The open unit's fields."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from core.pages.controls import Control, FieldMessage, Options
from core.wording.names import name_of
from skirmish import choices as offer
from skirmish.engine.entries import MAX_MODELS, Kind
from skirmish.engine.warband import MAX_ITEMS, MAX_WEAPONS, Squad
from skirmish.warbands.page.draft import Draft, weapon_rows
from skirmish.warbands.page.findings import Finding

Context = dict[str, Any]


class Sheet:
    """An update sends only each picker's present choice, since the browser has the rest."""

    def __init__(self, draft: Draft, found: Sequence[Finding], with_all_options: bool) -> None:
        self._draft, self._catalogue, self._with_all_options = draft, draft.lineup.catalogue, with_all_options
        self._found = [finding for finding in found if finding.unit in (None, draft.index)]

    def control(self, name: str, options: Options = (), default: str = "") -> Control:
        """With what could not be read in it, or else with the rules that it breaks."""
        control = self._draft.fields.control(name, options, default)
        if not control.message and (found := [finding for finding in self._found if finding.field == name]):
            control.message = FieldMessage(found[0].level, " ".join(finding.short for finding in found))
        return control

    def context(self) -> Context:
        squad, suits = self._draft.member, offer.for_warband(self._draft.lineup.warband.faction)
        sheet: Context = {"unit": self._picker("u.unit", "units", _("Unit card"), suits)}
        if squad is None:
            return sheet
        unit, state = squad.model.unit, self._draft.fields.state
        sizes = range(1, min(MAX_MODELS, max(unit.models, squad.models)) + 1)
        worn = [
            ("u.armor", "armors", _("Armor"), "u.armor_mod", "armor", _("Armor mod")),
            ("u.power_armor", "power_armors", _("Power armor"), "u.suit_mod", "power_armor", _("Power armor mod")),
        ]
        return sheet | {
            "nickname": self.control("u.nickname"),
            "models": self.control("u.models", [(str(size), str(size)) for size in sizes], "1"),
            "heroic": self.control("u.heroic"),
            "heroic_cost": self._catalogue.pack.heroic_cost,
            "leader": self._picker("u.leader", "leaders", _("Leader card"), offer.for_unit("leaders", unit)),
            "worn": [
                {
                    "card": self._picker(name, kind, label),  # type: ignore[arg-type]
                    "mod": (state.get(name) or state.get(mod)) and self._picker(mod, "mods", mod_label, [host]),
                }
                for name, kind, label, mod, host, mod_label in worn
            ],
            "own": self._own(squad),
            "weapons": self._bought(squad),
            "carried": [
                self._picker(f"u.item{n}", "items", _("Item %(number)s") % {"number": n}, offer.for_unit("items", unit))
                for n in self._numbers("u.item", MAX_ITEMS, has_room=True)
            ],
        }

    def _own(self, squad: Squad) -> list[Context]:
        rows = [row for row in weapon_rows(squad) if row.armed.is_own]
        return [
            {
                "control": Control(name, armed.weapon.slug),
                "name": name_of(armed.weapon),
                "about": offer.card_about(armed.weapon, self._catalogue),
                "mod": self._picker(
                    f"{name}.mod", "mods", _("Own weapon %(number)s’s mod") % {"number": number}, [armed.weapon.skill]
                ),
            }
            for number, (name, _place, armed) in enumerate(rows, 1)
        ]

    def _bought(self, squad: Squad) -> list[Context]:
        rows, suits = [], offer.for_unit("weapons", squad.model.unit)
        for number in self._numbers("u.weapon", MAX_WEAPONS, has_room=len(squad.listed) < MAX_WEAPONS):
            name, named = f"u.weapon{number}", {"number": number}
            weapon = self._catalogue.weapons.get(self._draft.fields.state.get(name, ""))
            mod = weapon and self._picker(f"{name}.mod", "mods", _("Weapon %(number)s’s mod") % named, [weapon.skill])
            rows.append({"card": self._picker(name, "weapons", _("Weapon %(number)s") % named, suits), "mod": mod})
        return rows

    def _numbers(self, stem: str, limit: int, has_room: bool) -> range:
        """Those of the rows in use, and of a free one."""
        last = max((n for n in range(1, limit + 1) if self._draft.fields.state.get(f"{stem}{n}")), default=0)
        return range(1, min(limit, last + has_room) + 1)

    def _picker(self, name: str, kind: Kind, label: str, suits: Iterable[str] = ()) -> Context:
        catalogue, suits = self._catalogue, list(suits)
        card: Any = catalogue.entries(kind).get(self._draft.fields.state.get(name, ""))
        options = [] if card and kind == "units" else [("", offer.no_card(kind))]
        options += [(card.slug, name_of(card))] if card else []
        if self._with_all_options:
            options += [
                pair for pair in offer.plain_options(catalogue, kind, suits) if not card or pair[0] != card.slug
            ]
        return {
            "control": self.control(name, options),
            "kind": kind,
            "label": label,
            "suits": " ".join(suits),
            "cost": card and offer.caps_text(card.cost),
            "about": card and offer.card_about(card, catalogue),
        }
