"""From the cards that a request names to a model's final profile."""

from typing import Any, TypeVar, cast

from core.entry import PackEntry
from core.faults import Fault, Path
from core.schemas import Schema
from packs.names import Lookup, Suggester
from skirmish.calculator.request import CardsRequest, ModelRequest, SuitRequest
from skirmish.engine.entries import Armor, Degraded, Faction, Item, Leader, Mod, PowerArmor, Unit
from skirmish.engine.profile import Company, Model, Profile
from skirmish.packs.catalogue import SkirmishCatalogue

E = TypeVar("E", bound=PackEntry)
S = TypeVar("S", bound=Schema)

# For typed figures to be written on. They have no slug and no name.
_BLANK_UNIT = Unit.model_construct(slug="", name="", health=1)
_BLANK_SUIT = PowerArmor.model_construct(slug="", name="", endurance=0)


def overwritten(card: S, **figures: Any) -> S:
    given = {name: figure for name, figure in figures.items() if figure is not None}
    return card.model_copy(update=given) if given else card


class CardReader:
    """Reads on past each fault, so that all are reported at once."""

    def __init__(self, catalogue: SkirmishCatalogue, suggester: Suggester) -> None:
        self.catalogue = catalogue
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self._lookup = Lookup(catalogue.indexes, suggester)

    def card(self, kind: str, shape: type[E], name: str | None, path: Path) -> E | None:
        slug = None if name is None else self._lookup.slug(kind, name)
        if isinstance(slug, Fault):
            self.faults.append(slug.under(*path))
        if not isinstance(slug, str):
            return None
        card = cast("E", self.catalogue.entries(kind)[slug])
        self._note_if_unmodelled(card, path)
        return card

    def mod(self, name: str | None, host: str | None, path: Path) -> Mod | None:
        """`host` is what it is put on, if the model has that. One that does not fit is counted as asked."""
        mod = self.card("mods", Mod, name, path)
        if mod and host not in mod.fits:
            self.warnings.append(Fault("mod_does_not_fit", path, {"entry": mod}))
        return mod

    def profile(self, given: ModelRequest, path: Path, attributes: dict[str, int | None], **figures: Any) -> Profile:
        """Typed `attributes` and `figures` replace those that are printed on the unit's card."""
        model = self._model(given, path)
        unit = overwritten(model.unit, attributes=overwritten(model.unit.attributes, **attributes), **figures)
        allies = [self._model(ally, (*path, "allies", index)) for index, ally in enumerate(given.allies)]
        near = [ally for ally, asked in zip(allies, given.allies, strict=True) if asked.in_aura]
        faction = self.card("factions", Faction, given.faction, (*path, "faction"))
        if given.faction is None and not given.no_faction:
            slugs = [
                slug for each in (model, *allies) if each.leader for slug in (each.unit.faction, each.leader.faction)
            ]
            faction = self.card(
                "factions", Faction, next(filter(None, (*slugs, unit.faction)), None), (*path, "faction")
            )
        return Profile(model._replace(unit=unit), Company(faction, allies, near))

    def _model(self, given: CardsRequest, path: Path) -> Model:
        unit = self.card("units", Unit, given.unit, (*path, "unit"))
        armor, suit = self.card("armors", Armor, given.wears, (*path, "wears")), self._suit(given, path)
        items = [self.card("items", Item, name, (*path, "items", index)) for index, name in enumerate(given.items)]
        return Model(
            unit or _BLANK_UNIT,
            given.heroic,
            armor,
            suit,
            suit is not None and given.suit_damage >= suit.endurance,
            self.mod(given.armor_mod, "armor" if armor else None, (*path, "armor_mod")),
            self.mod(given.suit_mod, "power_armor" if suit else None, (*path, "suit_mod")),
            [item for item in items if item],
            self.card("leaders", Leader, given.leader, (*path, "leader")),
        )

    def _suit(self, given: CardsRequest, path: Path) -> PowerArmor | None:
        asked, where = given.power_armor, (*path, "power_armor")
        if asked is None:
            self.faults += [
                Fault("needs_power_armor", (*path, name))
                for name in ("suit_damage", "suit_mod")
                if getattr(given, name)
            ]
            return None
        if isinstance(asked, str):
            card, asked = self.card("power_armors", PowerArmor, asked, where), SuitRequest(card=asked)
        else:
            card = self.card("power_armors", PowerArmor, asked.card, (*where, "card"))
        if asked.card is None and asked.endurance is None:
            self.faults.append(Fault("missing", (*where, "endurance")))
        elif card or asked.card is None:
            card = card or _BLANK_SUIT
            degraded = asked.degraded and Degraded.model_construct(
                **dict(asked.degraded), effects=card.degraded.effects
            )
            figures = {"endurance": asked.endurance, "armor": asked.armor, "strong_armor": asked.strong_armor}
            card = overwritten(card, **figures, degraded=degraded)
            if given.suit_damage > card.endurance:
                self.faults.append(Fault("out_of_range", (*path, "suit_damage"), {"low": 0, "high": card.endurance}))
        return card

    def _note_if_unmodelled(self, card: PackEntry, path: Path) -> None:
        if getattr(card, "is_unmodelled", False) and all(
            fault.details.get("entry") is not card for fault in self.warnings
        ):
            self.warnings.append(Fault("unmodelled", path, {"entry": card}))
