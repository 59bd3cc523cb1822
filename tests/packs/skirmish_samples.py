"""A small legal skirmish pack to spoil."""

from tests.packs.samples import changed, read

YAML = """\
format: 1
game: skirmish
slug: outpost
name: {en: The Outpost, fr: Avant-poste}
heroic_cost: 50
dice:
  - {slug: skill, name: Skill, faces: [{number: 1, critical: yes}, {count: 2, number: 5}, {x: yes}]}
  - {slug: armor, name: Armor, faces: [{number: 1}, {number: 2}]}
  - {slug: black, name: Black, faces: [{damage: 1}, {}]}
  - {slug: green, name: Green, faces: [{minus: 2}]}
  - {slug: yellow, name: Yellow, faces: [{armor_reduction: 1}]}
  - {slug: blue, name: Blue, faces: [{bottles: 1}]}
factions:
  - {slug: wardens, name: {en: Wardens, fr: Gardiens}, effects: [{do: luck, by: 1}]}
  - {slug: drifters, name: Drifters}
units:
  - slug: scout
    name: {en: Scout, fr: Éclaireuse}
    faction: Gardiens
    cost: 60
    models: 3
    health: 5
    attributes: {perception: 6}
    weapons: [44, knife, knife]
  - {slug: hound, name: Hound, kind: dog, health: 3}
weapons:
  - {slug: knife, name: Knife, skill: melee, damage: 1, damage_type: physical}
  - slug: revolver
    name: 44
    skill: pistol
    damage: 2
    damage_type: physical
    slow: yes
    short: {range: red, dice: {black: 1}}
    long: {}
    critical: {meter: 3, damage: 4}
armors:
  - {slug: vest, name: Vest, armor: {physical: 2}}
power_armors:
  - {slug: rig, name: Rig, endurance: 4, armor: {physical: 3}, degraded: {armor: {physical: 1}}}
mods:
  - {slug: scope, name: Scope, fits: rifle, effects: [{do: die, die: green, by: 1}]}
items:
  - {slug: salve, name: {en: Salve, fr: Baume}, cost: 10, heals: 2, cures: poisoned}
leaders:
  - {slug: captain, name: Captain, faction: wardens, effects: [{do: criticals}]}
"""


def outpost(changes=None):
    return changed(read(YAML), changes)
