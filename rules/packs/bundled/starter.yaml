format: 1
game: heroes
slug: starter
name: {en: Starter roster, fr: Héros de départ}
types:
  - {slug: ember, name: {en: Ember, fr: Braise}, color: "#d9480f", takes: {ember: 0.5}}
  - {slug: tide, name: {en: Tide, fr: Marée}, color: "#1c7ed6", takes: {ember: 0.5}}
  - {slug: iron, name: {en: Iron, fr: Fer}, color: "#6b7785"}
traits:
  - {slug: scholarly, name: {en: Scholarly, fr: Érudit}, up: sp_attack, down: attack}
skills:
  - slug: cinder-lance
    name: {en: Cinder Lance, fr: Lance de cendres}
    type: ember
    category: special
    power: 100
    uses: 10
    effects: [{when: use, do: status, status: burn, target: foe, chance: 30}]
  - {slug: anvil-drop, name: {en: Anvil Drop, fr: Coup d’enclume}, type: iron, category: physical, power: 100, uses: 10}
heroes:
  - slug: tisonne
    name: Tisonne
    type: ember
    stats: {hp: 160, attack: 70, defense: 80, sp_attack: 120, sp_defense: 90, speed: 110}
    passive: {name: {en: Banked Coals, fr: Feu couvant}, effects: [{do: immune, to: burn}]}
    skills: [cinder-lance]
  - slug: grondin
    name: Grondin
    type: iron
    stats: {hp: 190, attack: 115, defense: 120, sp_attack: 60, sp_defense: 90, speed: 50}
    passive: {name: {en: Riveted, fr: Riveté}, effects: [{do: immune, to: stage_drops}]}
    skills: [anvil-drop]
items:
  - {slug: field-rations, name: {en: Field Rations, fr: Vivres}, effects: [{when: turn_end, do: heal, percent: 6}]}
terrains:
  - {slug: bloom, name: {en: Bloom, fr: Floraison}, turns: 5, effects: [{when: turn_end, do: heal, percent: 6}]}
hazards:
  - {slug: mines, name: Mines, max_layers: 3, effects: [{when: enter, do: hurt, percent: 8}]}
