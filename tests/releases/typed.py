"""What the players of a release type."""

HERO_PACK = """
format: 1
game: heroes
slug: ligue
name: {en: Cellar league, fr: Ligue du grenier}
types:
  - {slug: braise, name: Braise, takes: {onde: 2}}
  - {slug: onde, name: Onde, takes: {braise: 0.5}}
skills:
  - {slug: jet, name: Jet d’écume, type: onde, category: special, power: 80, uses: 10}
  - slug: tison
    name: Tison
    type: braise
    category: physical
    power: 70
    uses: 15
    effects: [{when: use, do: status, status: burn, target: foe, chance: 30}]
heroes:
  - slug: naiade
    name: Naïade
    type: onde
    stats: {hp: 210, attack: 80, defense: 90, sp_attack: 120, sp_defense: 100, speed: 95}
    passive: {name: Sérénité}
    skills: [jet, tison]
  - slug: forgeron
    name: Forgeron
    type: braise
    stats: {hp: 190, attack: 125, defense: 110, sp_attack: 60, sp_defense: 85, speed: 70}
    passive: {name: Ténacité}
    skills: [tison]
"""
COMMUNITY_PACK = (
    HERO_PACK.replace("slug: ligue", "slug: ronde")
    .replace("Cellar league", "Night round")
    .replace(
        "    skills: [jet, tison]\n",
        "    skills: [jet, tison]\n    icon: dolphin\n"
        "    sets: [{slug: vive, name: Vive, points: {sp_attack: 30, speed: 30}, skills: [jet]}]\n",
    )
    + "buffs: [{slug: abri, name: Abri, icon: umbrella, turns: 3, effects: [{do: scale_taken, percent: 50}]}]\n"
)
LEAGUE_TEAM = "=== Première saison ===\n\nNaïade\nPoints : 30 ATQ SPÉ\n- Jet d’écume\n- Tison\n\nForgeron\n- Tison\n"
CARD_TABLES = [
    ("weapons", "Name,Cost,Weapon class,Damage,Damage type\nGaffe rouillée,7,melee,2,physical\n"),
    (
        "units",
        "Name,Cost,Models at most,Health,Strength,Skill: melee\nÉclusier,41,3,6,7,Strength\n",
    ),
]
OWN_WARBAND = "=== Les Écluses ===\n2× Éclusier\n- Gaffe rouillée\n"

TEAM_PASTES = {
    "en": """=== Evening crew ===

Ash (Tisonne) @ Field Rations
Trait: Scholarly (+SpA, -Atk)
Points: 1 HP / 30 SpA / 30 Spe
- Cinder Lance
- Roman Candle

Grondin @ Hip Flask
EVs: HP 30, Def 20
Hearty Nature
1. Anvil Drop
2. Brickbat
""",
    "fr": """```
=== Équipe d’été ===

Fournil @ Vivres de campagne
Surnom : L’Aîné (le vrai)
Trait : Débonnaire
Points : 11 PV / 30 ATQ / 20 DÉF SPÉ
• Coup de tisonnier
• Coup de louchet

Flammèche (Escarbille)
Objet : flasque de gnole
- Pelletée ardente
```
""",
}
WARBAND_PASTES = {
    "en": """=== Short of a leader ===
Budget: 100 caps

3x Rope Hand
- Weapon: Gull Gun

Biscuit (Ship's Dog)
""",
    "fr": """=== Les Haleurs du môle ===
Pack : La Frontière du sel (frontier)
Faction : Les Haleurs
Budget : 500 capsules
Total : 438 capsules

Bosco [246 capsules]
- Héroïque
- Chef : Meneur de chant
- Armure assistée : Homard de laiton
- Arme : Hache d’abordage

3× Tire-câble [192 capsules]
- Arme : Fusil à mouettes
""",
}
NOTES = "Ménager « Ash » <3 & garder l’objet.\nSecond line, 二行目 🎲"

# Each lacks its `pack`.
CALCULATIONS = [
    "a.hero=tisonne&a.points.sp_attack=30&a.skill1=cinder-lance&d.hero=grondin&d.hp=50%25&d.hazards.mines=1",
    "a.hero=tisonne&a.trait=scholarly&a.item=oath-monocle&a.stages.sp_attack=1&a.skill1=roman-candle"
    "&a.skill2=cinder-lance&a.skill2.uses_left=3&a.skill2.stab=0&a.skill2.effectiveness=2&a.skill2.multipliers=75%25"
    "&show=a2&d.hero=fournil&d.points.hp=20&d.status=poison&d.entering=1&terrain=spring-tide&terrain_turns=2&heat=1",
    "a.hero=limaille&a.hp=150&a.spent.passive=1&d.hero=grondin&d.status=burn&d.skill1=anvil-drop&show=d1&lang=fr",
    "a.hero=_custom&a.hero.attack=133&a.hero.name=Essai&a.skill1=_custom&a.skill1.power=35&a.skill1.strikes=3"
    "&a.skill1.category=physical&d.hero=_custom&d.hero.hp=317&d.hero.defense=91",
]
SEQUENCE = "a.hero=tisonne&a.skill1=cinder-lance&d.hero=grondin&s1.skill=stray-spark&s1.reply=hot-poker&s2.skill=_a1"
# A battle's token after its pack: it starts from a position.
POSITION = [
    3,
    [[None, [[hero, None, None, None, [0] * 6, ["hot-poker"]]]] for hero in ("fournil", "grondin")],
    "",
    "bloom",
    {"sides": [{"members": [{"hp": 120}], "entering": False}, {"hazards": {"mines": 1}, "buffs": {"wary": 2}}]},
]
ROSTER = "a.hero=tisonne&a.skill1=cinder-lance&all=defenders&spread=special_wall&with=a1&sort=-damage"
REVEAL = (
    "foe=grondin&item=_none&rounding=down&o1.seen=dealt&o1.hero=tisonne&o1.points.sp_attack=30&o1.skill=cinder-lance"
    "&o1.figure=25%25&o2.seen=taken&o2.hero=tisonne&o2.skill=brickbat&o2.figure=120"
)
ATTACKS = [
    "attacker.skill=7&weapon.card=tar-pump&weapon.dice.black=1&target.unit=bosun&target.conditions=on_fire"
    "&others.0.health=5",
    "attacker.unit=rope-hand&attacker.allies.0.unit=bosun&attacker.allies.0.leader=shanty-caller&weapon.card=gull-gun"
    "&target.unit=bosun&target.power_armor.card=brass-lobster&target.wounds=2&compare.card=boarding-axe&explain=1",
]
