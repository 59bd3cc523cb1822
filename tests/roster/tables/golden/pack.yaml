format: 1
game: heroes
slug: small
name: {en: Small, fr: Petit}
description: {en: 'Every column, once.', fr: 'Chaque colonne, une fois.'}
rounding: once
types:
- slug: fire
  name: {en: Fire, fr: Feu}
  description: Some words.
  color: '#d9480f'
  takes: {water: 2, fire: 0.5}
- slug: water
  name: Water
  takes: {fire: 0}
traits:
- {slug: bold, name: Bold, description: Some words., up: attack, down: speed}
- {slug: calm, name: Calm, up: sp_defense, down: hp}
- {slug: keen, name: Keen, up: sp_attack, down: defense}
skills:
- slug: flame-jet
  name: {en: Flame Jet, fr: Épée de feu}
  description: Some words.
  type: fire
  category: special
  power: 90
  uses: 10
  priority: -1
  strikes: [2, 2, 3]
  tags: [beam, na]
  attack_stat: speed
  defense_stat: defense
  unmodelled: true
  effects:
  - {when: use, do: status, chance: 30, target: foe, status: burn}
  - do: scale_dealt
    percent: 150
    only_if:
      foe_type: [fire, water]
- {slug: splash, name: Splash, type: water, category: effect, uses: 5}
- {slug: jab, name: Jab, type: water, category: physical, power: 40, uses: 20}
heroes:
- slug: braise
  name: Cœur-de-Braise
  description: =A hero
  type: fire
  stats: {hp: 100, attack: 90, defense: 80, sp_attack: 70, sp_defense: 60, speed: 50}
  passive:
    name: Ember
    description: 'Holds on.

      Once.'
    unmodelled: true
    effects:
    - {do: endure, once: true}
  skills: [flame-jet, splash]
  image: https://example.org/braise.png
items:
- slug: coal
  name: Coal
  description: Some words.
  only_for:
    types: [fire]
    heroes: [braise]
  unmodelled: true
  effects:
  - {do: scale_dealt, percent: 120}
terrains:
- slug: bloom
  name: Bloom
  description: Some words.
  turns: 5
  unmodelled: true
  effects:
  - {when: turn_end, do: heal, percent: 6}
hazards:
- slug: mines
  name: Mines
  description: Some words.
  max_layers: 3
  unmodelled: true
  effects:
  - {when: enter, do: hurt, percent: 8}
