"""The fields of each kind of entry of the hero game."""

import re

from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from packs import cells
from packs.columns import DESCRIPTION, ICON, NAME, NAME_ONLY, Column, Layout
from rules.catalogue import Kind
from rules.cells import Effects, StatChoice, Strikes, Tags
from rules.engine.terms import STAGED_STATS, STATS
from rules.wording.terms import CATEGORY_LABELS, FOE_STAT_LABELS, STAT_LABELS, STAT_SPELLINGS

KIND_LABELS: dict[Kind, str] = {
    "heroes": gettext_noop("Heroes"),
    "skills": gettext_noop("Skills"),
    "items": gettext_noop("Items"),
    "types": gettext_noop("Types"),
    "traits": gettext_noop("Traits"),
    "terrains": gettext_noop("Terrains"),
    "hazards": gettext_noop("Hazards"),
    "buffs": gettext_noop("Buffs"),
}
NOUNS: dict[Kind, str] = {
    "heroes": gettext_noop("Hero"),
    "skills": gettext_noop("Skill"),
    "items": gettext_noop("Item"),
    "types": gettext_noop("Type"),
    "traits": gettext_noop("Trait"),
    "terrains": gettext_noop("Terrain"),
    "hazards": gettext_noop("Hazard"),
    "buffs": gettext_noop("Buff"),
}
ROUNDINGS = {"each_step": gettext_noop("After each multiplier"), "once": gettext_noop("Once, at the end")}
# For a hero whose passive is not entered yet: the format wants a name.
NO_PASSIVE = {"en": "No passive", "fr": "Aucune aptitude"}
_TYPE = Column(
    "type",
    gettext_noop("Type"),
    cells.Reference("types"),
    "element type1 types primarytype typeprincipal",
    is_required=True,
)
_EFFECTS = Column("effects", gettext_noop("Effects"), Effects(), "effect effet")
_UNMODELLED = Column("unmodelled", gettext_noop("Not modelled"), cells.Unmodelled(), "unmodeled")
_ANY_STAT = StatChoice(STAT_LABELS, STAT_SPELLINGS)
_STAGED_STAT = StatChoice({stat: STAT_LABELS[stat] for stat in STAGED_STATS}, STAT_SPELLINGS)
_ATTACK_STAT = StatChoice({**_STAGED_STAT.labels, **FOE_STAT_LABELS}, STAT_SPELLINGS)
_POWER_SCALE = cells.Choice(
    {
        "hp": gettext_noop("Its HP"),
        "missing_hp": gettext_noop("Its missing HP"),
        "foe_hp": gettext_noop("Foe’s HP"),
        "foe_missing_hp": gettext_noop("Foe’s missing HP"),
    },
    {"hp": "pv", "missing_hp": "pvmanquants"},
)
SCOPE = cells.Choice(
    {"hero": gettext_noop("One hero"), "side": gettext_noop("The whole side")},
    {"hero": "heros", "side": "team camp equipe"},
)
_TURNS = cells.Amount("turns", "turn", "tours", "tour")
POWER = Column(
    "power",
    gettext_noop("Power"),
    cells.Amount("%"),
    "pui puis puiss pow pwr ratio basepower bp",
    maybe="damage damages dmg degat degats",
)
DAMAGE = Column("damage", gettext_noop("Fixed damage"), cells.Amount())
PRIORITY = Column("priority", gettext_noop("Priority"), cells.Integer(), "prio niveaudepriorite")
_CATEGORY = cells.Choice(
    CATEGORY_LABELS,
    {
        "physical": "phy phys physiques competencephysique competencesphysiques",
        "special": "sp spe spec speciales competencespeciale competencesspeciales",
        "effect": "eff effet aeffet effets status statut competenceaeffet competencesaeffet",
    },
)
_SKILL_HEADERS = (
    "skill competence comp cap moves move learnset moveset attacks attaques capacite capacites technique techniques"
)
# Headers only: in a team's text, or under a trait, these would name no stat.
_STAT_HEADERS = {
    "hp": "pvmax pvsmax maxpv hpmax maxhp basehp pvdebase vie health hitpoints",
    "attack": "attaquephysique atqphys attphys physicalattack baseattack",
    "defense": "defensephysique defphys physicaldefense basedefense",
    "sp_attack": "atts atqs satk spatt atksp atqsp attsp attacksp attackspecial attaquespec specialatk spatq",
    "sp_defense": "defs sdef defsp defensesp defensespecial defensespec specialdef spdefence specialdefence",
    "speed": "basespeed",
}
_USES_HEADERS = "ut pp utilisations utilisation util utmax ppmax maxpp nbutilisations nombredutilisations"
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
        *(
            Column(
                f"stats.{stat}",
                STAT_LABELS[stat],
                cells.Amount(),
                f"{STAT_SPELLINGS[stat]} {_STAT_HEADERS[stat]}",
                True,
            )
            for stat in STATS
        ),
        Column("skills", gettext_noop("Skills"), cells.References("skills"), _SKILL_HEADERS),
        Column(
            "passive.name",
            gettext_noop("Passive"),
            cells.Words(),
            "ability ability1 talent talent1 passif aptitudepassive",
        ),
        Column("passive.effects", gettext_noop("Passive’s effects"), Effects(), _PASSIVE_EFFECT_HEADERS),
        Column(
            "passive.unmodelled", gettext_noop("Passive not modelled"), cells.Unmodelled(), "unmodelled nonmodelise"
        ),
        Column(
            "passive.description",
            gettext_noop("Passive’s description"),
            cells.Words(is_prose=True),
            _PASSIVE_TEXT_HEADERS,
        ),
        DESCRIPTION,
        Column("image", gettext_noop("Image address"), cells.Address(), "picture portrait"),
        ICON,
    ),
    "skills": (
        NAME,
        _TYPE,
        Column(
            "category",
            gettext_noop("Category"),
            _CATEGORY,
            "cat categ damageclass",
            is_required=True,
            maybe="class classe kind nature",
        ),
        POWER,
        DAMAGE,
        Column("uses", gettext_noop("Uses"), cells.Amount(), _USES_HEADERS, is_required=True, assumed=10),
        PRIORITY,
        Column("strikes", gettext_noop("Strikes"), Strikes(), _STRIKE_HEADERS),
        Column("tags", gettext_noop("Tags"), Tags(), "tag motcle"),
        Column("power_scales_with", gettext_noop("Power follows"), _POWER_SCALE),
        Column("attack_stat", gettext_noop("Attacks with"), _ATTACK_STAT),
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
        ICON,
    ),
    "types": (NAME, Column("color", gettext_noop("Colour"), cells.Colour()), DESCRIPTION, ICON),
    "traits": (
        NAME,
        Column("up", gettext_noop("Raises"), _ANY_STAT, "+ bonus plus hausse", is_required=True),
        Column("down", gettext_noop("Lowers"), _ANY_STAT, "- − malus minus moins baisse", is_required=True),
        DESCRIPTION,
    ),
    "terrains": (
        NAME,
        Column("turns", gettext_noop("Turns"), _TURNS, "duration duree", is_required=True),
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
    "buffs": (
        NAME,
        Column("turns", gettext_noop("Turns"), _TURNS, "duration duree"),
        Column("scope", gettext_noop("Applies to"), SCOPE, "portee", default="hero"),
        _EFFECTS,
        _UNMODELLED,
        DESCRIPTION,
        ICON,
    ),
}
SET_COLUMNS = (
    NAME,
    Column("item", gettext_noop("Item"), cells.Reference("items")),
    Column("trait", gettext_noop("Trait"), cells.Reference("traits"), "nature"),
    *(
        Column(f"points.{stat}", STAT_LABELS[stat], cells.Amount(), STAT_SPELLINGS[stat], group=gettext_noop("Points"))
        for stat in STATS
    ),
    Column("skills", gettext_noop("Skills"), cells.References("skills"), _SKILL_HEADERS),
    DESCRIPTION,
)


def complete(kind: Kind, entry: JsonDict) -> None:
    """Fills in what the format wants and a person would leave out."""
    if kind == "heroes":
        entry.setdefault("stats", {})
        entry.setdefault("skills", [])
        entry.setdefault("passive", {}).setdefault("name", dict(NO_PASSIVE))
    if kind == "skills":  # a table writes 0 for the figure that a skill does not have
        if entry.get("damage") == 0:
            del entry["damage"]
        if entry.get("power") == 0 and (entry.get("category") == "effect" or "damage" in entry):
            del entry["power"]


def nearest_figures(skill: JsonDict, power_cell: str, earlier_power: int | None) -> dict[Column, int]:
    """Return a figure that the rules allow, for an attack that has no power and for a priority beyond ±1."""
    figures = {}
    if skill.get("category") in ("physical", "special") and not (skill.get("power") or skill.get("damage")):
        footnoted = re.fullmatch(r"([0-9]{1,3}) ?[*†]+", power_cell)
        figures[POWER] = int(footnoted[1]) if footnoted else earlier_power or 1
    if abs(skill.get("priority", 0)) > 1:
        figures[PRIORITY] = 1 if skill["priority"] > 0 else -1
    return figures


_STAND_INS: dict[Kind, JsonDict] = {"types": {}, "skills": {"category": "effect", "uses": 10, **NAME_ONLY}}
_SHEET_ALIASES: dict[Kind, str] = {
    "heroes": "roster personnages personnage perso character characters creature creatures monster monstre bestiaire",
    "skills": "moves move attaques attaque attacks attack capacites capacite techniques technique",
    "traits": "natures nature",
    "hazards": "entryhazards entryhazard",
    "buffs": "debuffs debuff",
}
HERO_LAYOUT = Layout("heroes", KIND_LABELS, NOUNS, COLUMNS, OWN_COLUMNS, complete, _STAND_INS, _SHEET_ALIASES)
