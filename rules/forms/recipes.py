"""Ready-made effects under the names that players give them, and the search among them."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from packs.cells import in_every_language
from packs.names import fold
from rules.cells import Effects

_SMALL_WORDS = {
    *("a", "an", "and", "at", "in", "its", "of", "on", "that", "the", "to", "with"),
    *("au", "d", "de", "des", "du", "en", "et", "l", "la", "le", "les", "qui", "sur", "un", "une"),
}


class Recipe(NamedTuple):
    label: str  # not yet translated
    words: str  # what else a player may search for. Both languages are always searched, so these are not translated
    # As a spreadsheet writes them. {type}, {terrain} and {hazard} stand for entries of the pack, and a name such as
    # _guarded for a buff of `recipe_buffs.py`.
    effects: str = ""
    fields: Mapping[str, str] = MappingProxyType({})  # the skill's own fields that it fills in
    is_effect_skill: bool = False  # a skill that has no power yet becomes one

    @property
    def size(self) -> int:
        return self.effects.count(";") + bool(self.effects)

    def effects_for(self, **names: str) -> list[JsonDict]:
        text = self.effects
        for key, slug in names.items():
            text = text.replace(f"{{{key}}}", f'"{slug}"')
        return Effects().read(text)


_REGENERATE = Recipe(
    gettext_noop("Heals at the end of the turn"),
    "regeneration leftovers restes soin",
    "when: turn_end, do: heal, percent: 6",
)
_WEAR = Recipe(
    gettext_noop("Hurts at the end of the turn"),
    "damage over time dot bleed sandstorm saignement usure",
    "when: turn_end, do: hurt, percent: 6",
)
_STRONG = Recipe(
    gettext_noop("Multiplies a stat"), "boost bonus speed vitesse", "do: scale_stat, stat: attack, percent: 150"
)
_PIERCE = Recipe(
    gettext_noop("Ignores the foe’s stages"), "unaware pierce boosts inconscient perce", "do: ignore_stages"
)
_ON_A_KO = "snowball moxie kill knockout bonus impudence"

_PASSIVES = {
    "regenerate": _REGENERATE,
    "desperate": Recipe(
        gettext_noop("More damage at low HP"),
        "blaze pinch berserk brasier",
        "do: scale_dealt, percent: 150, only_if: {hp_at_most: 33}",
    ),
    "specialist": Recipe(
        gettext_noop("More damage with one type"),
        "boost bonus element",
        "do: scale_dealt, percent: 120, only_if: {skill_type: {type}}",
    ),
    "reckless": Recipe(
        gettext_noop("More damage, at a cost in HP"),
        "life orb recoil orbe vie contrecoup",
        "do: scale_dealt, percent: 130; when: use, do: hurt, percent: 10, only_if: {category: [physical, special]}",
    ),
    "strong": _STRONG,
    "committed": Recipe(
        gettext_noop("A higher stat, but only one skill"),
        "choice band lock bandeau choix",
        "do: scale_stat, stat: attack, percent: 150; do: restrict, to: one_skill",
    ),
    "resistant": Recipe(
        gettext_noop("Less damage from one type"),
        "resistance armor armure",
        "do: scale_taken, percent: 50, only_if: {skill_type: {type}}",
    ),
    "untouchable": Recipe(
        gettext_noop("Immune to one type"),
        "immunity levitate immunite levitation",
        "do: immune, to: attacks, only_if: {skill_type: {type}}",
    ),
    "absorb": Recipe(
        gettext_noop("Absorbs a type: its attacks heal"),
        "immunity sponge immunite absorption soin",
        "do: immune, to: attacks, only_if: {skill_type: {type}}; when: absorb, do: heal, percent: 25",
    ),
    "healthy": Recipe(
        gettext_noop("Immune to a status"), "immunity poison burn immunite brulure", "do: immune, to: poison"
    ),
    "sturdy": Recipe(
        gettext_noop("Survives a strike at full HP"),
        "sturdy sash endure fermete ceinture",
        "do: endure, once: true, only_if: {hp_at_least: 100}",
    ),
    "snack": Recipe(
        gettext_noop("Heals once at low HP"),
        "second wind souffle soin",
        "when: hp_lost, do: heal, percent: 25, once: true, only_if: {hp_at_most: 50}",
    ),
    "retreat": Recipe(
        gettext_noop("Heals on leaving"),
        "regenerator switch out leave soin sortie partant",
        "when: leave, do: heal, percent: 33.34",
    ),
    "shield": Recipe(
        gettext_noop("Gains a shield on entry"), "barrier barriere", "when: enter, do: shield, percent: 15"
    ),
    "thorny": Recipe(
        gettext_noop("Hurts whoever strikes it"),
        "thorns helmet counter epines casque riposte",
        "when: struck, do: hurt, target: foe, percent: 12",
    ),
    "imposing": Recipe(
        gettext_noop("Lowers the foe’s stat on entry"),
        "intimidate debuff intimidation malus",
        "when: enter, do: stage, target: foe, stat: attack, by: -1",
    ),
    "snowball": Recipe(
        gettext_noop("Boost on a KO"),
        _ON_A_KO,
        "when: use, do: stage, stat: attack, by: 1, only_if: {foe_hp_at_most: 0, category: [physical, special]}",
    ),
    "defiant": Recipe(
        gettext_noop("Boost when the foe lowers a stat"),
        "defiant competitive acharne battant",
        "when: stage_dropped, do: stage, stat: attack, by: 2",
    ),
    "pierce": _PIERCE,
    "contrary": Recipe(gettext_noop("Inverts its stage changes"), "contrary reverse contestation", "do: invert_stages"),
    "prankster": Recipe(
        gettext_noop("Its effect skills go first"),
        "prankster priority farceur priorite",
        "do: shift_priority, by: 1, only_if: {category: effect}",
    ),
    "lucky": Recipe(
        gettext_noop("Doubles its skills’ chances"), "luck serene grace serenite", "do: scale_chance, percent: 200"
    ),
    "relentless": Recipe(
        gettext_noop("Always makes the most strikes"), "multi hit skill link coups", "do: most_strikes"
    ),
    "herald": Recipe(
        gettext_noop("Starts a terrain on entry"),
        "weather field meteo champ",
        "when: enter, do: terrain, terrain: {terrain}",
    ),
}
_SKILLS = {
    "burn": Recipe(
        gettext_noop("May burn the foe"),
        "status statut brulure",
        "when: use, do: status, target: foe, status: burn, chance: 30",
    ),
    "poison": Recipe(
        gettext_noop("Poisons the foe"),
        "status toxic toxik statut poison",
        "when: use, do: status, target: foe, status: poison",
    ),
    "boost": Recipe(
        gettext_noop("Raises its user’s stat"),
        "boost setup swords dance bonus hausse danse lames",
        "when: use, do: stage, stat: attack, by: 1",
    ),
    "weaken": Recipe(
        gettext_noop("Lowers the foe’s stat"),
        "debuff drop malus",
        "when: use, do: stage, target: foe, stat: defense, by: -1",
    ),
    "heal": Recipe(gettext_noop("Heals its user"), "recover rest soin repos", "when: use, do: heal, percent: 50"),
    "drain": Recipe(
        gettext_noop("Drains HP"),
        "lifesteal absorb vampire vol vie absorbe sangsue",
        "when: use, do: drain, percent: 50",
    ),
    "recoil": Recipe(gettext_noop("Has recoil"), "recul contrecoup", "when: use, do: recoil, percent: 33"),
    "finisher": Recipe(
        gettext_noop("More damage on a foe with a status"),
        "hex poison burn chatiment brulure",
        "do: scale_dealt, percent: 200, only_if: {foe_status: [poison, burn]}",
    ),
    "guard": Recipe(
        gettext_noop("Guard: blocks the foe’s skill, but not twice in a row"),
        "protect protection detect parry abri parade",
        "when: use, do: buff, buff: _guarded, only_if: {not_buff: _winded}; when: use, do: buff, buff: _winded",
        {"priority": "1"},
        is_effect_skill=True,
    ),
    "screen": Recipe(
        gettext_noop("Screen: halves physical damage for its side"),
        "reflect wall mur protection",
        "when: use, do: buff, buff: _screened",
        is_effect_skill=True,
    ),
    "veil": Recipe(
        gettext_noop("Screen: halves special damage for its side"),
        "light wall veil mur lumiere voile",
        "when: use, do: buff, buff: _veiled",
        is_effect_skill=True,
    ),
    "tailwind": Recipe(
        gettext_noop("Tailwind: doubles its side’s speed"),
        "haste hate",
        "when: use, do: buff, buff: _hastened",
        is_effect_skill=True,
    ),
    "shield": Recipe(
        gettext_noop("Shield: soaks up damage"),
        "barrier substitute barriere clone clonage",
        "when: use, do: shield, percent: 25",
        is_effect_skill=True,
    ),
    "flinch": Recipe(
        gettext_noop("Flinch: a slower foe may lose its turn"),
        "fear interrupt peur apeure",
        "when: use, do: buff, buff: _flinching, target: foe, chance: 30",
    ),
    "stun": Recipe(
        gettext_noop("Stun: the foe’s next skill fails"),
        "sleep freeze paralyse skip turn sommeil gel etourdir assomme",
        "when: use, do: buff, buff: _stunned, target: foe",
    ),
    "charge": Recipe(
        gettext_noop("Charge: strikes on the second turn"),
        "two turns solar beam wind up deux tours",
        "when: before_use, do: cancel, only_if: {not_buff: _charging}; when: before_use, do: buff, buff: _charging",
    ),
    "recharge": Recipe(
        gettext_noop("Recharge: loses its next turn"),
        "hyper beam cooldown ultralaser",
        "when: use, do: buff, buff: _recharging",
    ),
    "seed": Recipe(
        gettext_noop("Seed: drains the foe each turn"),
        "leech vampigraine",
        "when: use, do: buff, buff: _seeded, target: foe",
        is_effect_skill=True,
    ),
    "wish": Recipe(
        gettext_noop("Delayed heal: at the end of the next turn"),
        "wish later voeu retardement",
        "when: use, do: buff, buff: _blessed",
        is_effect_skill=True,
    ),
    "taunt": Recipe(
        gettext_noop("Taunt: the foe can only attack"),
        "silence provoke",
        "when: use, do: buff, buff: _taunted, target: foe",
        is_effect_skill=True,
    ),
    "encore": Recipe(
        gettext_noop("Encore: the foe must repeat its last skill"),
        "lock",
        "when: use, do: buff, buff: _encored, target: foe",
        is_effect_skill=True,
    ),
    "torment": Recipe(
        gettext_noop("Torment: the foe cannot repeat a skill"),
        "disable jam entrave",
        "when: use, do: buff, buff: _tormented, target: foe",
        is_effect_skill=True,
    ),
    "trap": Recipe(
        gettext_noop("Trap: the foe cannot switch out"),
        "root bind snare mean look piege immobilise",
        "when: use, do: buff, buff: _trapped, target: foe",
    ),
    "heal-block": Recipe(
        gettext_noop("Heal block: the foe cannot regain HP"),
        "anti wound blessure",
        "when: use, do: buff, buff: _festering, target: foe",
    ),
    "hit-and-run": Recipe(
        gettext_noop("Hit and run: its user then switches out"),
        "pivot u-turn volt switch demi-tour change eclair repli",
        "when: use, do: switch",
    ),
    "force-out": Recipe(
        gettext_noop("Force out: replaces the foe at random"),
        "roar whirlwind phaze switch hurlement cyclone chasse",
        "when: use, do: switch, target: foe",
        {"priority": "-1"},
        is_effect_skill=True,
    ),
    "ambush": Recipe(
        gettext_noop("Ambush: goes first, but only if the foe attacks"),
        "sucker punch priority coup bas priorite",
        "when: before_use, do: cancel, only_if: {foe_action: [effect, switched, done]}",
        {"priority": "1"},
    ),
    "knock-off": Recipe(
        gettext_noop("Knocks off the foe’s item"),
        "remove disarm sabotage desarme retire",
        "when: use, do: remove_item, target: foe",
    ),
    "snowball": Recipe(
        gettext_noop("Boost on a KO"),
        _ON_A_KO,
        "when: use, do: stage, stat: attack, by: 2, only_if: {foe_hp_at_most: 0}",
    ),
    "fixed": Recipe(
        gettext_noop("Fixed damage"),
        "flat true exact toss brut",
        fields={"damage": "50", "power": "", "power_scales_with": ""},
    ),
    "eruption": Recipe(
        gettext_noop("Power that follows its user’s HP"),
        "eruption scales health giclee",
        fields={"power_scales_with": "hp", "damage": ""},
    ),
    "reversal": Recipe(
        gettext_noop("Power that follows its user’s missing HP"),
        "reversal flail scales low contre gigotage",
        fields={"power_scales_with": "missing_hp", "damage": ""},
    ),
    "foul-play": Recipe(
        gettext_noop("Attacks with the foe’s Atk"), "foul play tricherie", fields={"attack_stat": "foe_attack"}
    ),
    "halve": Recipe(
        gettext_noop("Halves the foe’s HP"),
        "half super fang moitie croc fatal",
        "when: use, do: hurt, percent: 50, of: foe_hp, target: foe",
        is_effect_skill=True,
    ),
    "pierce": _PIERCE,
    "haze": Recipe(
        gettext_noop("Resets both heroes’ stages"),
        "haze clear boosts buee noire",
        "when: use, do: reset_stages; when: use, do: reset_stages, target: foe",
        is_effect_skill=True,
    ),
    "spite": Recipe(
        gettext_noop("Takes uses from the foe’s last skill"),
        "spite pp depit ut",
        "when: use, do: lose_uses, target: foe, amount: 3",
    ),
    "dispel": Recipe(
        gettext_noop("Ends the foe’s buffs"),
        "dispel purge break dissipe casse",
        "when: use, do: dispel, target: foe",
    ),
    "terrain": Recipe(
        gettext_noop("Starts a terrain"), "weather field meteo champ", "when: use, do: terrain, terrain: {terrain}"
    ),
    "hazard": Recipe(
        gettext_noop("Lays a hazard"), "spikes rocks mines picots", "when: use, do: hazard, hazard: {hazard}"
    ),
    "spin": Recipe(
        gettext_noop("Clears its side’s hazards"),
        "rapid spin defog remove tour rapide anti-brume",
        "when: use, do: clear_hazards",
    ),
}
# By the kind of entry that offers them.
RECIPES: dict[str, dict[str, Recipe]] = {
    "skills": _SKILLS,
    "heroes": _PASSIVES,
    "items": {
        **_PASSIVES,
        "berry": Recipe(
            gettext_noop("Berry: heals at low HP, and is used up"),
            "sitrus potion consumable consommable soin",
            "when: hp_lost, do: remove_item, only_if: {hp_at_most: 50};"
            "when: hp_lost, do: heal, percent: 25, only_if: {has_item: false}",
        ),
    },
    "terrains": {
        "regenerate": _REGENERATE,
        "wear": _WEAR,
        "specialist": _PASSIVES["specialist"]._replace(
            effects="do: scale_dealt, percent: 130, only_if: {skill_type: {type}}"
        ),
    },
    "hazards": {
        "hurt": Recipe(gettext_noop("Hurts on entry"), "spikes rocks picots", "when: enter, do: hurt, percent: 12"),
        "poison": Recipe(gettext_noop("Poisons on entry"), "toxic poison", "when: enter, do: status, status: poison"),
        "slow": Recipe(
            gettext_noop("Lowers a stat on entry"),
            "web slow toile ralentit",
            "when: enter, do: stage, stat: speed, by: -1",
        ),
    },
    "buffs": {
        "regenerate": _REGENERATE,
        "wear": _WEAR,
        "strong": _STRONG,
        "guard": Recipe(
            gettext_noop("Blocks the foe’s skills"),
            "guard protect garde abri",
            "do: immune, to: attacks; do: immune, to: effect_skills",
        ),
        "screen": Recipe(
            gettext_noop("Halves the damage taken"), "screen wall ecran mur", "do: scale_taken, percent: 50"
        ),
        "stun": Recipe(
            gettext_noop("Its skills fail"), "stun flinch sleep etourdi peur sommeil", "when: before_use, do: cancel"
        ),
        "trap": Recipe(gettext_noop("Cannot switch out"), "trap root piege", "do: restrict, to: no_switch"),
        "heal-block": Recipe(gettext_noop("Cannot regain HP"), "heal block anti soin", "do: immune, to: healing"),
        "wish": Recipe(
            gettext_noop("Heals when it runs out"),
            "delayed wish soin differe voeu",
            "when: expire, do: heal, percent: 50",
        ),
    },
}


def search_recipes(recipes: Mapping[str, Recipe], text: str) -> list[str]:
    """Return the keys of the recipes that have the most words of `text`, first those that have them in their name."""
    asked = set(_words([text[:200]])) - _SMALL_WORDS
    scores = {}
    for key, recipe in recipes.items():
        name = _words(in_every_language(recipe.label))
        scores[key] = _count_found(asked, name + _words([recipe.words])), _count_found(asked, name)
    best = max(found for found, _in_name in scores.values())
    return sorted((key for key in recipes if scores[key][0] == best > 0), key=lambda key: -scores[key][1])


def _words(texts: Iterable[str]) -> list[str]:
    return fold(" ".join(texts)).split()


def _count_found(asked: set[str], known: list[str]) -> int:
    """A word is found by its start, as it is being typed, or with an ending such as “-s” or “-ing”."""
    stems = tuple(word.removesuffix("s") for word in known if len(word) > 3)
    starts = {each[:length] for each in known for length in range(min(2, len(each)), len(each) + 1)}
    return sum(word in starts or word.startswith(stems) for word in asked)
