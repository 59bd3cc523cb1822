"""The columns of each kind of skirmish entry, for spreadsheets and forms."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from packs import cells
from packs.cells import NOBODY
from packs.columns import DESCRIPTION, ICON, NAME, NAME_ONLY, Column, Layout
from skirmish.engine.entries import Kind
from skirmish.engine.terms import ATTRIBUTES, CONDITIONS, DAMAGE_TYPES, IMMUNE, WEAPON_CLASSES, UnitKind
from skirmish.packs.cells import LongRulerCell, Rating, RulerCell, Term
from skirmish.packs.phrases import BonusesCell, FacesCell, SpecialsCell
from skirmish.wording.terms import attribute_name, condition_name, damage_type_name, unit_kind_name, weapon_class_name


class _LongRange(Column):
    """∅ stands for a long range that has neither a ruler nor dice, and is not the same as having none."""

    def get(self, entry: JsonDict) -> Any:
        return NOBODY if entry.get("long") == {} else super().get(entry)


class _ArmorRating(Column):
    """An armor column. A pack lists the types rated X under `immune`, and a table writes the X in the cell."""

    def get(self, entry: JsonDict) -> Any:
        return IMMUNE if self._against in (self._immune.get(entry) or ()) else super().get(entry)

    def set(self, entry: JsonDict, value: Any) -> None:
        others = [name for name in self._immune.get(entry) or () if name != self._against]
        self._immune.set(entry, [*others, self._against] if value == IMMUNE else others or None)
        super().set(entry, None if value == IMMUNE else value)

    @property
    def _against(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def _immune(self) -> Column:
        return Column(self.key.replace(self._against, "immune"), self.label, self.cell)


KIND_LABELS: dict[Kind, str] = {
    "units": gettext_noop("Units"),
    "weapons": gettext_noop("Weapons"),
    "armors": gettext_noop("Armors"),
    "power_armors": gettext_noop("Power armors"),
    "mods": gettext_noop("Mods"),
    "items": gettext_noop("Items"),
    "leaders": gettext_noop("Leader cards"),
    "factions": gettext_noop("Factions"),
    "dice": gettext_noop("Dice"),
}
NOUNS: dict[Kind, str] = {
    "units": gettext_noop("Unit"),
    "weapons": gettext_noop("Weapon"),
    "armors": gettext_noop("Armor"),
    "power_armors": gettext_noop("Power armor"),
    "mods": gettext_noop("Mod"),
    "items": gettext_noop("Item"),
    "leaders": gettext_noop("Leader card"),
    "factions": gettext_noop("Faction"),
    "dice": gettext_noop("Die"),
}
# Each value has its label, and the other words that are read as it.
_ATTRIBUTES = {
    "strength": (gettext_noop("Strength"), "str for"),
    "perception": (gettext_noop("Perception"), "per"),
    "endurance": (gettext_noop("Endurance"), "end"),
    "charisma": (gettext_noop("Charisma"), "cha"),
    "intelligence": (gettext_noop("Intelligence"), "int"),
    "agility": (gettext_noop("Agility"), "agi"),
    "luck": (gettext_noop("Luck"), "luc lck chc"),
}
_WEAPON_CLASSES = {
    "melee": (gettext_noop("Melee"), "melee corpsacorps cac"),
    "pistol": (gettext_noop("Pistol"), "pistol pistols pistolet pistolets"),
    "rifle": (gettext_noop("Rifle"), "rifle rifles fusil fusils"),
    "heavy": (gettext_noop("Heavy weapon"), "heavy heavyweapon heavyweapons armelourde armeslourdes"),
    "thrown": (gettext_noop("Thrown weapon"), "thrown throw thrownweapon thrownweapons lancer jet armedejet"),
}
_DAMAGE_TYPES = {
    "physical": (gettext_noop("Physical"), "physical phys physique physiques"),
    "energy": (gettext_noop("Energy"), "energy energie energetique energetiques"),
    "radiation": (gettext_noop("Radiation"), "radiation radiations rad rads"),
}
_DICE = {
    "black": (gettext_noop("Black dice"), "black blackdice noir noirs desnoirs"),
    "green": (gettext_noop("Green dice"), "green greendice vert verts desverts"),
    "yellow": (gettext_noop("Yellow dice"), "yellow yellowdice jaune jaunes desjaunes"),
    "blue": (gettext_noop("Blue dice"), "blue bluedice bleu bleus desbleus"),
}


def _synonyms(table: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    return {value: also for value, (_label, also) in table.items()}


def _host_name(host: Any) -> str:
    if host in WEAPON_CLASSES:
        return weapon_class_name(host)
    return _(NOUNS["armors" if host == "armor" else "power_armors"]).lower()


def _two_word_headers(firsts: str, seconds: str) -> str:
    """Return every header made of one word from each list, in either order."""
    return " ".join(f"{a}{b} {b}{a}" for a in firsts.split() for b in seconds.split())


def _grouped(group: str, *columns: Column, needs_group: bool = False) -> Iterator[Column]:
    return (column._replace(group=group, needs_group=needs_group) for column in columns)


def _ratings(key: str, group: str, also: str, cell: cells.Cell, alone: bool = False) -> Iterator[Column]:
    """Return a column for each damage type. With `alone`, the type's name is enough of a header."""
    kind = _ArmorRating if isinstance(cell, Rating) else Column
    columns = (
        kind(f"{key}.{against}", label, cell, f"{_two_word_headers(also, words)} {words * alone}", default=0)
        for against, (label, words) in _DAMAGE_TYPES.items()
    )
    return _grouped(group, *columns, needs_group=True)


def _dice(key: str, also: str) -> Iterator[Column]:
    for colour, (label, words) in _DICE.items():
        yield Column(f"{key}.dice.{colour}", label, _AMOUNT, _two_word_headers(also, words), default=0)


def _flag(key: str, label: str) -> Column:
    return Column(key, label, cells.FLAG, default=False)


_AMOUNT, _RULER, _BONUSES, _SPECIALS = cells.Amount(), RulerCell(), BonusesCell(), SpecialsCell()
_ATTRIBUTE = Term(ATTRIBUTES, attribute_name, _synonyms(_ATTRIBUTES))
_DAMAGE_TYPE = Term(DAMAGE_TYPES, damage_type_name, _synonyms(_DAMAGE_TYPES))
_CLASS = Term(WEAPON_CLASSES, weapon_class_name, _synonyms(_WEAPON_CLASSES))
_UNIT_KIND = Term(get_args(UnitKind), unit_kind_name, {"person": "human humain"})
_HOSTS = cells.Choices(Term((*WEAPON_CLASSES, "armor", "power_armor"), _host_name, _synonyms(_WEAPON_CLASSES)))

_CAPS = cells.Amount("caps", "cap", "capsules", "capsule")
_COST = Column("cost", gettext_noop("Cost"), _CAPS, "caps capsules price prix points pts", default=0)
_FACTION = Column("faction", gettext_noop("Faction"), cells.Reference("factions"))
_UNIQUE = _flag("unique", gettext_noop("Unique"))
_EFFECTS = Column("effects", gettext_noop("Bonuses"), _BONUSES, "bonus effect effet effets")
_SPECIAL = Column("specials", gettext_noop("Special effects"), _SPECIALS, "special specialeffect effetspecial")
_LAST = (Column("unmodelled", gettext_noop("Not modelled"), cells.Unmodelled(), "unmodeled"), DESCRIPTION, ICON)
_PROTECTION = (
    *_ratings("armor", gettext_noop("Armor"), "armor armour armure", Rating(), alone=True),
    *_ratings("strong_armor", gettext_noop("Strong armor"), "strong strongarmor strongarmour armurelourde", _AMOUNT),
)
_DAMAGE = Column("damage", gettext_noop("Damage"), _AMOUNT, "dmg degat", is_required=True)
_TYPE = Column("damage_type", gettext_noop("Damage type"), _DAMAGE_TYPE, is_required=True)
_SHORT, _LONG = "short shortrange courte porteecourte courteportee", "long longrange longue porteelongue longueportee"

_UNITS = (
    NAME,
    _FACTION,
    Column("kind", gettext_noop("Kind"), _UNIT_KIND, "type unittype", default="person"),
    _COST,
    Column("models", gettext_noop("Models at most"), _AMOUNT, "figurines", default=1),
    _UNIQUE,
    Column("health", gettext_noop("Health"), _AMOUNT, "hp pv vie sante wounds pointsdevie", is_required=True),
    *_grouped(
        gettext_noop("Attributes"),
        *(
            Column(f"attributes.{key}", label, _AMOUNT, f"{key} {also}", default=0)
            for key, (label, also) in _ATTRIBUTES.items()
        ),
    ),
    *_grouped(
        gettext_noop("Skill"),
        *(
            Column(f"skills.{key}", label, _ATTRIBUTE, f"{also} {_two_word_headers('skill competence', also)}")
            for key, (label, also) in _WEAPON_CLASSES.items()
        ),
        needs_group=True,
    ),
    *_PROTECTION,
    *_grouped(
        gettext_noop("Distances"),
        Column("move", gettext_noop("Movement"), _RULER, "mouvement deplacement", default="yellow"),
        Column("charge", gettext_noop("Charge"), _RULER, default="red"),
        Column("awareness", gettext_noop("Awareness"), _RULER, default="green"),
        Column("presence", gettext_noop("Presence"), _RULER, default="yellow"),
    ),
    _flag("handler", gettext_noop("Dog handler")),
    Column("reactions", gettext_noop("Turret’s reactions"), _AMOUNT),
    Column("weapons", gettext_noop("Own weapons"), cells.References("weapons"), "weapon arme armes"),
    _EFFECTS,
    *_LAST,
)
_WEAPONS = (
    NAME,
    _COST,
    Column("skill", gettext_noop("Weapon class"), _CLASS, "class classe competence", is_required=True),
    _DAMAGE,
    _TYPE,
    *_ratings("other_damage", gettext_noop("Other damage"), "otherdamage other also autresdegats autres", _AMOUNT),
    *_grouped(
        gettext_noop("Short range"),
        Column("short.range", gettext_noop("Ruler"), _RULER, _SHORT),
        *_dice("short", _SHORT),
        needs_group=True,
    ),
    *_grouped(
        gettext_noop("Long range"),
        _LongRange("long.range", gettext_noop("Ruler"), LongRulerCell(), _LONG),
        *_dice("long", _LONG),
        needs_group=True,
    ),
    *_grouped(
        gettext_noop("Special rules"),
        Column("shots", gettext_noop("Shots"), _AMOUNT, "walkedfire", default=1),
        _flag("slow", gettext_noop("Slow firing")),
        Column("primed", gettext_noop("Primed tokens"), _AMOUNT, "achargement chargement"),
        _flag("mine", gettext_noop("Is a mine")),
        Column("area", gettext_noop("Area"), _RULER),
        Column("scatter", gettext_noop("Scatter in inches"), cells.Amount("″", '"'), "dispersion deviation"),
        _UNIQUE,
        _flag("natural", gettext_noop("Natural weapon")),
        _SPECIAL._replace(also=f"{_SPECIAL.also} effect effects effet effets"),
    ),
    *_grouped(
        gettext_noop("Critical attack"),
        Column("critical.meter", gettext_noop("Meter"), _AMOUNT, "meter jauge"),
        Column("critical.damage", _DAMAGE.label, _AMOUNT, "degatscritiques"),
        Column("critical.damage_type", _TYPE.label, _DAMAGE_TYPE),
        *_dice("critical", "critical crit critique"),
        Column("critical.specials", _SPECIAL.label, _SPECIALS),
        needs_group=True,
    ),
    *_ratings("critical.other_damage", gettext_noop("Other critical damage"), "criticalotherdamage", _AMOUNT),
    *_LAST,
)
_POWER_ARMORS = (
    NAME,
    _COST,
    Column("endurance", gettext_noop("Endurance"), _AMOUNT, "end", is_required=True),
    *_PROTECTION,
    _EFFECTS,
    *_ratings("degraded.armor", gettext_noop("Degraded armor"), "degraded degradee", Rating()),
    *_ratings("degraded.strong_armor", gettext_noop("Degraded strong armor"), "degradedstrong", _AMOUNT),
    Column("degraded.effects", gettext_noop("Bonuses once degraded"), _BONUSES, "degradedbonuses"),
    *_LAST,
)
_ITEMS = (
    NAME,
    _COST,
    Column("heals", gettext_noop("Damage healed"), _AMOUNT, "soigne soin soins", default=0),
    Column("cures", gettext_noop("Conditions cured"), cells.Choices(Term(CONDITIONS, condition_name)), "guerit"),
    Column("only_for", gettext_noop("Only for"), cells.Choices(_UNIT_KIND)),
    _EFFECTS,
    *_LAST,
)
COLUMNS: dict[Kind, tuple[Column, ...]] = {
    "units": _UNITS,
    "weapons": _WEAPONS,
    "armors": (NAME, _COST, *_PROTECTION, _EFFECTS, *_LAST),
    "power_armors": _POWER_ARMORS,
    "mods": (NAME, _COST, Column("fits", gettext_noop("Fits"), _HOSTS, is_required=True), _EFFECTS, _SPECIAL, *_LAST),
    "items": _ITEMS,
    "leaders": (NAME, _FACTION, _COST, _EFFECTS, *_LAST),
    "factions": (NAME, _EFFECTS, *_LAST, Column("color", gettext_noop("Colour"), cells.Colour())),
    "dice": (NAME, Column("faces", gettext_noop("Faces"), FacesCell(), "face", is_required=True), DESCRIPTION),
}
OWN_COLUMNS = (NAME, DESCRIPTION, Column("heroic_cost", gettext_noop("Cost of a heroic model"), _CAPS, default=0))


def _drop_zeros(kind: Kind, entry: JsonDict) -> None:
    """Drop the zeros that people write for what a card lacks, where a pack leaves the field out."""
    for name in ("reactions", "primed", "scatter", "long", "critical"):
        if entry.get(name) != {} and _is_zero(entry.get(name)):
            del entry[name]
    if entry.get("long", {}).get("range") == NOBODY:
        del entry["long"]["range"]


def _is_zero(value: Any) -> bool:
    return all(map(_is_zero, value.values())) if isinstance(value, dict) else value in (0, [])


_STAND_INS: dict[Kind, JsonDict] = {
    "factions": {},
    "weapons": {"skill": "melee", "damage": 0, "damage_type": "physical", **NAME_ONLY},
}
_SHEET_ALIASES: dict[Kind, str] = {
    "units": "profiles profils model models figurine figurines",
    "armors": "armour armours",
    "power_armors": "powerarmour powerarmours",
    "mods": "modifications modification",
    "leaders": "leader chef chefs",
}
SKIRMISH_LAYOUT = Layout("skirmish", KIND_LABELS, NOUNS, COLUMNS, OWN_COLUMNS, _drop_zeros, _STAND_INS, _SHEET_ALIASES)
