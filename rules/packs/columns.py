"""The fields of each kind of entry, once for forms, spreadsheets and differences; and those of the hero game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.heroes.terms import STAGED_STATS, STATS
from rules.packs import cells
from rules.packs.catalogue import Kind
from rules.packs.cells import Cell
from rules.packs.changes import Plain
from rules.wording.terms import CATEGORY_LABELS, STAT_LABELS, STAT_SPELLINGS


class Column(NamedTuple):
    key: str  # its path in an entry, with dots
    label: str  # not yet translated
    cell: Cell
    also: str = ""  # other headers that people write, in either language, without spaces
    is_required: bool = False
    group: str = ""  # the legend of its part of a form, not yet translated
    needs_group: bool = False  # its label says too little alone
    default: Any = None  # what the format takes when it is left out, where that is worth showing

    def heading(self) -> str:
        """Translated, and clear outside its group."""
        label = _(self.label)
        if not self.needs_group:
            return label
        return _("%(group)s: %(field)s") % {"group": _(self.group), "field": label[0].lower() + label[1:]}

    def get(self, entry: Plain) -> Any:
        *parents, name = self.key.split(".")
        for parent in parents:
            entry = entry.get(parent) or {}
        return entry.get(name)

    def set(self, entry: Plain, value: Any) -> None:
        """`None` clears it, and any object that this leaves empty."""
        _put(entry, self.key.split("."), value)


def _put(holder: Plain, path: list[str], value: Any) -> None:
    name, *rest = path
    if rest:
        _put(inner := holder.get(name) or {}, rest, value)
        value = inner or None
    if value is None:
        holder.pop(name, None)
    else:
        holder[name] = value


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns of one game. Its kinds are in the order that people see them in."""

    game: str
    kind_labels: Mapping[Any, str]  # not yet translated, like the nouns
    nouns: Mapping[Any, str]
    columns: Mapping[Any, tuple[Column, ...]]
    own_columns: tuple[Column, ...]  # of the pack itself
    complete: Callable[[Any, Plain], None]  # makes an entry of a kind, as a person gave it, what the format wants

    def column_at(self, kind: str, path: tuple[str | int, ...]) -> Column | None:
        """The one that a path within an entry falls in, or else the first within that path."""
        dotted, columns = ".".join(map(str, path)) + ".", (SLUG, *self.columns[kind])
        around = (column for column in columns if dotted.startswith(f"{column.key}."))
        within = (column for column in columns if column.group and column.key.startswith(dotted))
        return next(chain(around, within), None)


KIND_LABELS: dict[Kind, str] = {
    "heroes": gettext_noop("Heroes"),
    "skills": gettext_noop("Skills"),
    "items": gettext_noop("Items"),
    "types": gettext_noop("Types"),
    "traits": gettext_noop("Traits"),
    "terrains": gettext_noop("Terrains"),
    "hazards": gettext_noop("Hazards"),
}
NOUNS: dict[Kind, str] = {
    "heroes": gettext_noop("Hero"),
    "skills": gettext_noop("Skill"),
    "items": gettext_noop("Item"),
    "types": gettext_noop("Type"),
    "traits": gettext_noop("Trait"),
    "terrains": gettext_noop("Terrain"),
    "hazards": gettext_noop("Hazard"),
}
ROUNDINGS = {"each_step": gettext_noop("After each multiplier"), "once": gettext_noop("Once, at the end")}
# For a hero whose passive is not entered yet: the format wants a name.
NO_PASSIVE = {"en": "No passive", "fr": "Aucune aptitude"}

SLUG = Column("slug", gettext_noop("Slug"), cells.Slug(), "identifiant")
NAME = Column("name", gettext_noop("Name"), cells.Words(), is_required=True)
DESCRIPTION = Column("description", gettext_noop("Description"), cells.Words(is_prose=True), "desc text texte")
_TYPE = Column("type", gettext_noop("Type"), cells.Reference("types"), "element", is_required=True)
_EFFECTS = Column("effects", gettext_noop("Effects"), cells.Effects(), "effect effet")
_UNMODELLED = Column("unmodelled", gettext_noop("Not modelled"), cells.FLAG, "unmodeled")
_ANY_STAT = cells.StatChoice(STAT_LABELS, STAT_SPELLINGS)
_STAGED_STAT = cells.StatChoice({stat: STAT_LABELS[stat] for stat in STAGED_STATS}, STAT_SPELLINGS)
_CATEGORY = cells.Choice(
    CATEGORY_LABELS,
    {"physical": "phys physiques", "special": "spe speciales", "effect": "effet aeffet effets status statut"},
)
_SKILL_HEADERS = "skill competence moves move learnset moveset attacks attaques capacite capacites technique techniques"
_STRIKE_HEADERS = " ".join(
    count + word
    for count in ("", "nb", "nbde", "nbre", "nbrede", "nombrede", "numberof", "noof", "of")
    for word in ("hits", "strikes", "coups", "frappes")
)


def _of_a_passive(english: str, french: str) -> str:
    owners = ("aptitude", "delaptitude", "daptitude", "talent", "dutalent", "passif", "dupassif")
    return " ".join(
        [owner + word for owner in ("passive", "passives", "ability") for word in english.split()]
        + [word + owner for owner in owners for word in french.split()]
    )


_PASSIVE_EFFECT_HEADERS = "effects effect effets effet " + _of_a_passive("effect effects", "effet effets")
_PASSIVE_TEXT_HEADERS = _of_a_passive("description text", "description texte")

# By multiplier: the chart as a table of types may list it. These are read, and never written.
MATCHUPS = {
    times: Column(key, label, cells.References("types"), also)
    for times, key, label, also in (
        (2, "weak_to", gettext_noop("Weaknesses"), "weakness weakagainst faiblesse faiblesses faiblecontre"),
        (0.5, "resists", gettext_noop("Resistances"), "resistance resistantto resiste resistea"),
        (0, "immune_to", gettext_noop("Immunities"), "immunity immunite immunites immunisecontre"),
    )
}
OWN_COLUMNS = (
    NAME,
    DESCRIPTION,
    Column("rounding", gettext_noop("Damage is rounded down"), cells.Choice(ROUNDINGS), "arrondi"),
)
COLUMNS: dict[Kind, tuple[Column, ...]] = {
    "heroes": (
        NAME,
        _TYPE,
        *(Column(f"stats.{stat}", STAT_LABELS[stat], cells.Amount(), STAT_SPELLINGS[stat], True) for stat in STATS),
        Column("skills", gettext_noop("Skills"), cells.References("skills"), _SKILL_HEADERS),
        Column("passive.name", gettext_noop("Passive"), cells.Words(), "ability talent passif aptitudepassive"),
        Column("passive.effects", gettext_noop("Passive’s effects"), cells.Effects(), _PASSIVE_EFFECT_HEADERS),
        Column("passive.unmodelled", gettext_noop("Passive not modelled"), cells.FLAG, "unmodelled nonmodelise"),
        Column(
            "passive.description",
            gettext_noop("Passive’s description"),
            cells.Words(is_prose=True),
            _PASSIVE_TEXT_HEADERS,
        ),
        DESCRIPTION,
        Column("image", gettext_noop("Image address"), cells.Address(), "picture portrait"),
    ),
    "skills": (
        NAME,
        _TYPE,
        Column("category", gettext_noop("Category"), _CATEGORY, "cat", is_required=True),
        Column("power", gettext_noop("Power"), cells.Amount("%"), "pui puis ratio basepower bp"),
        Column("uses", gettext_noop("Uses"), cells.Amount(), "ut pp utilisations", is_required=True),
        Column("priority", gettext_noop("Priority"), cells.Integer(), "prio"),
        Column("strikes", gettext_noop("Strikes"), cells.Strikes(), _STRIKE_HEADERS),
        Column("tags", gettext_noop("Tags"), cells.Tags(), "tag motcle"),
        Column("attack_stat", gettext_noop("Attacks with"), _STAGED_STAT),
        Column("defense_stat", gettext_noop("Meets"), _STAGED_STAT),
        _EFFECTS,
        _UNMODELLED,
        DESCRIPTION,
    ),
    "items": (
        NAME,
        _EFFECTS,
        _UNMODELLED,
        Column("only_for.types", gettext_noop("Only for these types"), cells.References("types")),
        Column("only_for.heroes", gettext_noop("Only for these heroes"), cells.References("heroes")),
        DESCRIPTION,
    ),
    "types": (NAME, Column("color", gettext_noop("Colour"), cells.Colour()), DESCRIPTION),
    "traits": (
        NAME,
        Column("up", gettext_noop("Raises"), _ANY_STAT, "+ bonus plus hausse", is_required=True),
        Column("down", gettext_noop("Lowers"), _ANY_STAT, "- − malus minus moins baisse", is_required=True),
        DESCRIPTION,
    ),
    "terrains": (
        NAME,
        Column("turns", gettext_noop("Turns"), cells.Amount(), "duration duree", is_required=True),
        _EFFECTS,
        _UNMODELLED,
        DESCRIPTION,
    ),
    "hazards": (
        NAME,
        Column("max_layers", gettext_noop("Layers at most"), cells.Amount(), "layers couches", is_required=True),
        _EFFECTS,
        _UNMODELLED,
        DESCRIPTION,
    ),
}


def complete(kind: Kind, entry: Plain) -> None:
    """Fills in what the format wants and a person would leave out."""
    if kind == "heroes":
        entry.setdefault("stats", {})
        entry.setdefault("skills", [])
        entry.setdefault("passive", {}).setdefault("name", dict(NO_PASSIVE))
    if kind == "skills" and entry.get("category") == "effect" and entry.get("power") == 0:
        del entry["power"]


HERO_LAYOUT = Layout("heroes", KIND_LABELS, NOUNS, COLUMNS, OWN_COLUMNS, complete)
column_at = HERO_LAYOUT.column_at
