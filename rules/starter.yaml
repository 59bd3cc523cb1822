# Escouade's own roster. After a change, check the balance: python scripts/roster_report.py
format: 1
game: heroes
slug: starter
name: {en: Starter roster, fr: Héros de départ}
description:
  en: >-
    The rulebook publishes no roster, so this one is our own: we invented its heroes, types, skills, items and
    figures. Twelve guilds of the Lighthouse Isles settle their quarrels six against six.
  fr: >-
    Les règles du jeu ne publient aucune liste de héros : celle-ci est la nôtre. Nous en avons inventé les héros, les
    types, les compétences, les objets et les chiffres. Douze guildes des îles du Phare y vident leurs querelles à six
    contre six.

# A row is the defender. Each type has three weaknesses, and hits three types for double.
types:
  - slug: ember
    name: {en: Ember, fr: Braise}
    icon: flame
    color: "#e0561b"
    takes: {tide: 2, clay: 2, chime: 2, gale: 0.5, rime: 0.5, lantern: 0.5}
  - slug: iron
    name: {en: Iron, fr: Fer}
    icon: anvil
    color: "#6b7785"
    takes: {tide: 2, mire: 2, powder: 2, grove: 0.5, gale: 0.5, chime: 0.5}
  - slug: tide
    name: {en: Tide, fr: Marée}
    icon: big-wave
    color: "#2270d8"
    takes: {rime: 2, clay: 2, mire: 2, ember: 0.5, iron: 0.5, powder: 0}
  - slug: grove
    name: {en: Grove, fr: Sylve}
    icon: oak-leaf
    color: "#2f9e44"
    takes: {ember: 2, iron: 2, ink: 2, tide: 0.5, clay: 0.5, lantern: 0.5}
  - slug: gale
    name: {en: Gale, fr: Vent}
    icon: whirlwind
    color: "#14a08f"
    takes: {grove: 2, rime: 2, ink: 2, iron: 0.5, powder: 0.5, clay: 0}
  - slug: rime
    name: {en: Rime, fr: Givre}
    icon: snowflake-2
    color: "#4fb0e0"
    takes: {ember: 2, lantern: 2, chime: 2, grove: 0.5, rime: 0.5, mire: 0.5}
  - slug: clay
    name: {en: Clay, fr: Argile}
    icon: clay-brick
    color: "#99653d"
    takes: {grove: 2, rime: 2, powder: 2, ember: 0.5, gale: 0.5, chime: 0.5}
  - slug: mire
    name: {en: Mire, fr: Fange}
    icon: swamp
    color: "#858a1f"
    takes: {grove: 2, gale: 2, lantern: 2, tide: 0.5, clay: 0.5, powder: 0.5}
  - slug: powder
    name: {en: Powder, fr: Poudre}
    icon: unlit-bomb
    color: "#b8294b"
    takes: {ember: 2, tide: 2, chime: 2, iron: 0.5, mire: 0.5, ink: 0.5}
  - slug: lantern
    name: {en: Lantern, fr: Lanterne}
    icon: lantern-flame
    color: "#d9a514"
    takes: {iron: 2, gale: 2, powder: 2, ember: 0.5, rime: 0.5, ink: 0.5}
  - slug: ink
    name: {en: Ink, fr: Encre}
    icon: quill-ink
    color: "#7a4bc4"
    takes: {gale: 2, mire: 2, lantern: 2, grove: 0.5, ink: 0.5, chime: 0}
  - slug: chime
    name: {en: Chime, fr: Carillon}
    icon: ringing-bell
    color: "#d965b0"
    takes: {iron: 2, clay: 2, ink: 2, tide: 0.5, mire: 0.5, lantern: 0.5}

# The French names are the same in both genders.
traits:
  - {slug: peaceable, name: {en: Peaceable, fr: Paisible}, up: hp, down: attack}
  - {slug: hearty, name: {en: Hearty, fr: Débonnaire}, up: hp, down: defense}
  - {slug: rustic, name: {en: Rustic, fr: Rustique}, up: hp, down: sp_attack}
  - {slug: guileless, name: {en: Guileless, fr: Candide}, up: hp, down: sp_defense}
  - {slug: placid, name: {en: Placid, fr: Placide}, up: hp, down: speed}
  - {slug: daredevil, name: {en: Daredevil, fr: Casse-cou}, up: attack, down: hp}
  - {slug: hotheaded, name: {en: Hotheaded, fr: Irascible}, up: attack, down: defense}
  - {slug: brawny, name: {en: Brawny, fr: Athlétique}, up: attack, down: sp_attack}
  - {slug: untamed, name: {en: Untamed, fr: Farouche}, up: attack, down: sp_defense}
  - {slug: relentless, name: {en: Relentless, fr: Implacable}, up: attack, down: speed}
  - {slug: ascetic, name: {en: Ascetic, fr: Ascète}, up: defense, down: hp}
  - {slug: stoic, name: {en: Stoic, fr: Stoïque}, up: defense, down: attack}
  - {slug: pragmatic, name: {en: Pragmatic, fr: Pragmatique}, up: defense, down: sp_attack}
  - {slug: gruff, name: {en: Gruff, fr: Revêche}, up: defense, down: sp_defense}
  - {slug: unbudging, name: {en: Unbudging, fr: Inébranlable}, up: defense, down: speed}
  - {slug: visionary, name: {en: Visionary, fr: Visionnaire}, up: sp_attack, down: hp}
  - {slug: scholarly, name: {en: Scholarly, fr: Docte}, up: sp_attack, down: attack}
  - {slug: eccentric, name: {en: Eccentric, fr: Excentrique}, up: sp_attack, down: defense}
  - {slug: lyrical, name: {en: Lyrical, fr: Lyrique}, up: sp_attack, down: sp_defense}
  - {slug: methodical, name: {en: Methodical, fr: Méthodique}, up: sp_attack, down: speed}
  - {slug: mystical, name: {en: Mystical, fr: Mystique}, up: sp_defense, down: hp}
  - {slug: wise, name: {en: Wise, fr: Sage}, up: sp_defense, down: attack}
  - {slug: philosophical, name: {en: Philosophical, fr: Philosophe}, up: sp_defense, down: defense}
  - {slug: sceptical, name: {en: Sceptical, fr: Sceptique}, up: sp_defense, down: sp_attack}
  - {slug: phlegmatic, name: {en: Phlegmatic, fr: Flegmatique}, up: sp_defense, down: speed}
  - {slug: feverish, name: {en: Feverish, fr: Fébrile}, up: speed, down: hp}
  - {slug: nimble, name: {en: Nimble, fr: Leste}, up: speed, down: attack}
  - {slug: flighty, name: {en: Flighty, fr: Volage}, up: speed, down: defense}
  - {slug: brisk, name: {en: Brisk, fr: Alerte}, up: speed, down: sp_attack}
  - {slug: frantic, name: {en: Frantic, fr: Frénétique}, up: speed, down: sp_defense}

# A hero's first four skills are its set for general use, led by its main attack of its own type.
heroes:
  - slug: tisonne
    name: Tisonne
    icon: fire-silhouette
    description:
      en: She has kept the same fire alive for eleven years, and takes it everywhere.
      fr: Elle entretient le même feu depuis onze ans et l’emporte partout.
    type: ember
    stats: {hp: 195, attack: 70, defense: 80, sp_attack: 120, sp_defense: 90, speed: 110}
    passive:
      name: {en: Banked Coals, fr: Feu couvant}
      effects:
        - {do: immune, to: burn}
        - {do: scale_dealt, percent: 140, only_if: {skill_type: ember, hp_at_most: 40}}
    skills: [cinder-lance, lighthouse-beam, roman-candle, stoke-the-hearth,
             open-furnace, fan-the-flames, stray-spark, branding-iron, kiln-breath, cauterise,
             hearty-blaze, smoke-out]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: devils-bargain, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [open-furnace, stray-spark, roman-candle, hearty-blaze]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: forge-bellows, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [stoke-the-hearth, open-furnace, cinder-lance, cauterise]}
      - {slug: sprinter, name: {en: Sprinter, fr: Sprint}, item: pocket-almanac, trait: nimble,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [open-furnace, stray-spark, roman-candle, hearty-blaze]}

  - slug: grondin
    name: Grondin
    icon: black-knight-helm
    description:
      en: A harbour smith who built his armour from the inside, and forgot the door.
      fr: Ce forgeron du port a monté son armure de l’intérieur, en oubliant la porte.
    type: iron
    stats: {hp: 230, attack: 110, defense: 115, sp_attack: 60, sp_defense: 100, speed: 50}
    passive:
      name: {en: Riveted, fr: Rivets d’acier}
      effects:
        - {do: immune, to: stage_drops}
        - {do: scale_taken, percent: 75, only_if: {tag: projectile, category: physical}}
    skills: [anvil-drop, brickbat, hot-poker, grindstone,
             portcullis, shield-barge, bolt-the-door, mine-flail, anchor-swing, rivet-volley,
             shutters-down, gin-trap, mattock]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-gauntlet, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [portcullis, rivet-volley, brickbat, hot-poker]}
      - {slug: mine-clearer, name: {en: Mine Clearer, fr: Déminage}, item: forge-bellows, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [mine-flail, portcullis, shutters-down, brickbat]}

  - slug: fournil
    name: Fournil
    icon: cook
    description:
      en: The baker is up at three, and in no mood for it.
      fr: Le boulanger est debout depuis trois heures du matin, et ça se voit.
    type: ember
    stats: {hp: 245, attack: 115, defense: 95, sp_attack: 70, sp_defense: 85, speed: 55}
    passive:
      name: {en: Hot Crust, fr: Croûte brûlante}
      effects: [{when: struck, do: status, status: burn, target: foe, chance: 30, only_if: {tag: contact}}]
    skills: [hot-poker, brickbat, peat-spade, cauterise,
             coal-shovel, branding-iron, stoke-the-hearth, powder-keg, toppling-wall,
             slow-bake, shutters-down]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: paper-parasol, trait: brawny,
         points: {hp: 30, attack: 20, defense: 10, speed: 1},
         skills: [powder-keg, hot-poker, brickbat, shutters-down]}
      - {slug: burner, name: {en: Burner, fr: Fer rouge}, item: urchin-cloak, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [branding-iron, slow-bake, powder-keg, coal-shovel]}

  - slug: escarbille
    name: Escarbille
    icon: acrobatic
    description:
      en: A chimney sweep who crosses town without touching the street.
      fr: Cette ramoneuse traverse la ville sans toucher la rue.
    type: ember
    stats: {hp: 185, attack: 115, defense: 80, sp_attack: 85, sp_defense: 80, speed: 125}
    passive:
      name: {en: Singed Already, fr: Déjà roussie}
      effects:
        - {do: immune, to: burn_penalty}
        - {do: scale_stat, stat: attack, percent: 140, only_if: {status: burn}}
    skills: [coal-shovel, windmill-kick, quill-thrust, firewalk,
             hot-poker, running-start, stray-spark, clean-sweep, stoke-the-hearth,
             touch-and-go, smoke-out]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-gauntlet, trait: brawny,
         points: {hp: 20, attack: 30, speed: 11},
         skills: [coal-shovel, windmill-kick, quill-thrust, firewalk]}
      - {slug: mine-clearer, name: {en: Mine Clearer, fr: Déminage}, item: marsh-stilts, trait: brawny,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [clean-sweep, touch-and-go, coal-shovel, windmill-kick]}

  - slug: limaille
    name: Limaille
    icon: fencer
    description:
      en: A cutler who fights duels to advertise her scissors.
      fr: Coutelière, elle se bat en duel pour faire connaître ses ciseaux.
    type: iron
    stats: {hp: 185, attack: 115, defense: 90, sp_attack: 60, sp_defense: 80, speed: 120}
    passive:
      name: {en: Fine Work, fr: Travail d’orfèvre}
      effects: [{do: scale_dealt, percent: 125, only_if: {power_at_most: 45}}]
    skills: [tailors-cut, ellipsis, chestnut-hail, quick-rapier,
             rivet-volley, skate-past, grindstone, flying-slates, full-stop,
             cut-the-purse, gin-trap]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: devils-bargain, trait: brawny,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [tailors-cut, flying-slates, quick-rapier, chestnut-hail]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: forge-bellows, trait: brawny,
         points: {hp: 20, attack: 30, sp_defense: 10, speed: 1},
         skills: [grindstone, quick-rapier, tailors-cut, cut-the-purse]}
      - {slug: sprinter, name: {en: Sprinter, fr: Sprint}, item: duelling-glove, trait: brisk,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [tailors-cut, flying-slates, quick-rapier, chestnut-hail]}

  - slug: clavette
    name: Clavette
    icon: rogue
    description:
      en: No lock on the islands has held her up for more than a minute.
      fr: Aucune serrure des îles ne l’a retenue plus d’une minute.
    type: iron
    stats: {hp: 210, attack: 65, defense: 110, sp_attack: 110, sp_defense: 105, speed: 70}
    passive:
      name: {en: Picklock, fr: Rossignol}
      effects: [{do: scale_dealt, percent: 175, only_if: {effectiveness: 0.5}}]
    skills: [lodestone-pull, fine-print, full-peal, bolt-the-door,
             shield-barge, mine-flail, limpet-charge, sow-the-field, heartstrings,
             shutters-down, creeping-rust]
    sets:
      - {slug: opening-blow, name: {en: Opening Blow, fr: Premier sang}, item: duelling-glove, trait: peaceable,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [lodestone-pull, full-peal, fine-print, shutters-down]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: forge-bellows, trait: scholarly,
         points: {hp: 20, sp_attack: 30, speed: 11},
         skills: [sow-the-field, lodestone-pull, full-peal, shutters-down]}

  - slug: ressac
    name: Ressac
    icon: pirate-captain
    description:
      en: A privateer whose licence was washed blank long ago.
      fr: Un corsaire dont la lettre de marque est délavée depuis longtemps.
    type: tide
    stats: {hp: 220, attack: 120, defense: 90, sp_attack: 65, sp_defense: 85, speed: 95}
    passive:
      name: {en: Sea Legs, fr: Pied marin}
      effects:
        - {do: scale_stat, stat: speed, percent: 150, only_if: {terrain: spring-tide}}
        - {do: scale_dealt, percent: 110, only_if: {tag: contact}}
    skills: [anchor-swing, cannonade, quick-rapier, tidal-bore,
             boarding-party, hip-shot, open-the-sluices, swab-the-deck, marching-song,
             warning-shot, bail-out]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: quilted-jerkin, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [boarding-party, warning-shot, quick-rapier, anchor-swing]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: victors-tankard, trait: brawny,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [marching-song, quick-rapier, boarding-party, bail-out]}
      - {slug: revenge-killer, name: {en: Revenge Killer, fr: Riposte éclair}, item: oath-spurs, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [boarding-party, warning-shot, quick-rapier, anchor-swing]}

  - slug: salicorne
    name: Salicorne
    icon: woman-elf-face
    description:
      en: She rakes the salt pans and believes that brine mends everything.
      fr: Paludière, elle jure que la saumure guérit tout.
    type: tide
    stats: {hp: 220, attack: 60, defense: 85, sp_attack: 105, sp_defense: 120, speed: 75}
    passive:
      name: {en: Brine Bath, fr: Bain de saumure}
      effects:
        - {do: immune, to: poison}
        - {when: turn_end, do: heal, amount: 10}
    skills: [ninth-wave, hoarfrost, taproot, safe-harbour,
             salt-the-wound, hemlock-cup, undertow, spindrift, swab-the-deck,
             sea-fret, bucket-of-ice]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-monocle, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [ninth-wave, hoarfrost, taproot, bucket-of-ice]}
      - {slug: mine-clearer, name: {en: Mine Clearer, fr: Déminage}, item: gleaners-sickle, trait: scholarly,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [safe-harbour, swab-the-deck, ninth-wave, hoarfrost]}

  - slug: gabarre
    name: Gabarre
    icon: sailboat
    description:
      en: Wherever the ferryman moors, the sea turns up soon after.
      fr: Où que le passeur s’amarre, la mer ne tarde pas à le rejoindre.
    type: tide
    stats: {hp: 255, attack: 90, defense: 95, sp_attack: 100, sp_defense: 85, speed: 50}
    passive:
      name: {en: High Water, fr: Pleine mer}
      effects: [{when: enter, do: terrain, terrain: spring-tide}]
    skills: [ninth-wave, mistral, marsh-fever, safe-harbour,
             tidal-bore, anchor-swing, undertow, open-the-sluices, bog-down,
             cast-off, bail-out]
    sets:
      - {slug: bruiser, name: {en: Bruiser, fr: Force de frappe}, item: ships-barometer, trait: peaceable,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [ninth-wave, mistral, bail-out, safe-harbour]}
      - {slug: pivot, name: Pivot, item: hip-flask, trait: placid,
         points: {hp: 30, defense: 1, sp_defense: 30},
         skills: [cast-off, safe-harbour, mistral, tidal-bore]}

  - slug: aubepine
    name: Aubépine
    icon: fairy
    description:
      en: Hedges flower as she passes, to the despair of the road menders.
      fr: Les haies fleurissent sur son passage, au désespoir des cantonniers.
    type: grove
    stats: {hp: 205, attack: 65, defense: 85, sp_attack: 110, sp_defense: 100, speed: 90}
    passive:
      name: {en: Early Spring, fr: Printemps précoce}
      effects: [{when: enter, do: terrain, terrain: bloom}]
    skills: [harvest-home, lighthouse-beam, ninth-wave, herbal-tea,
             pollen-squall, taproot, first-of-may, growth-rings, hemlock-cup,
             mistletoe, quickset-hedge]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-monocle, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [lighthouse-beam, ninth-wave, harvest-home, pollen-squall]}
      - {slug: attrition, name: {en: Attrition, fr: Usure}, item: field-rations, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [mistletoe, quickset-hedge, harvest-home, lighthouse-beam]}

  - slug: old-elm
    name: {en: Old Elm, fr: Vieil-Orme}
    icon: oak
    description:
      en: Three villages have held their councils in his shade, and he remembers every word.
      fr: Trois villages ont tenu conseil sous son ombre ; il n’en a pas oublié un mot.
    type: grove
    stats: {hp: 250, attack: 100, defense: 100, sp_attack: 70, sp_defense: 85, speed: 35}
    passive:
      name: {en: Deep Roots, fr: Vieille souche}
      effects:
        - {do: scale_taken, percent: 75, only_if: {effectiveness: 2}}
        - {do: scale_stat, stat: defense, percent: 130, only_if: {terrain: bloom}}
    skills: [falling-timber, brickbat, clapper-blow, growth-rings,
             billhook, toppling-wall, chestnut-hail, herbal-tea, first-of-may,
             mistletoe, quickset-hedge]
    sets:
      - {slug: opening-blow, name: {en: Opening Blow, fr: Premier sang}, item: duelling-glove, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [falling-timber, quickset-hedge, clapper-blow, growth-rings]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: field-rations, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [growth-rings, herbal-tea, falling-timber, clapper-blow]}

  - slug: serpette
    name: Serpette
    icon: robin-hood-hat
    description:
      en: An orchard thief who knows to the day when things are ready to drop.
      fr: Maraudeuse de vergers, elle sait au jour près ce qui va tomber.
    type: grove
    stats: {hp: 190, attack: 120, defense: 80, sp_attack: 60, sp_defense: 85, speed: 115}
    passive:
      name: {en: Windfall, fr: Fruit mûr}
      effects: [{do: scale_dealt, percent: 135, only_if: {foe_hp_at_most: 50}}]
    skills: [billhook, tailors-cut, peat-spade, grindstone,
             nettle-lash, chestnut-hail, quick-rapier, full-stop, leech-jar,
             lie-in-wait, cut-the-purse]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-gauntlet, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [billhook, peat-spade, tailors-cut, lie-in-wait]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: hunters-notebook, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [grindstone, lie-in-wait, tailors-cut, peat-spade]}

  - slug: girouette
    name: Girouette
    icon: wingfoot
    description:
      en: A messenger who changes sides as often as the wind, and always arrives first.
      fr: Cette messagère change de camp avec le vent et arrive toujours la première.
    type: gale
    stats: {hp: 185, attack: 75, defense: 80, sp_attack: 110, sp_defense: 85, speed: 135}
    passive:
      name: {en: Fair Wind, fr: Vent portant}
      effects:
        - {when: turn_end, do: stage, stat: speed, by: 1}
        - {do: immune, to: hazards}
    skills: [mistral, scathing-review, sleet-needles, cold-draught,
             force-twelve, running-start, clean-sweep, full-sail, dead-calm,
             trade-winds, break-in-the-clouds]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-monocle, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [force-twelve, sleet-needles, scathing-review, running-start]}
      - {slug: mine-clearer, name: {en: Mine Clearer, fr: Déminage}, item: pocket-almanac, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [clean-sweep, force-twelve, sleet-needles, cold-draught]}

  - slug: noroit
    name: Noroît
    icon: windmill
    description:
      en: A miller who argues with the weather and sometimes wins.
      fr: Un meunier qui se dispute avec le temps, et qui gagne parfois.
    type: gale
    stats: {hp: 215, attack: 120, defense: 90, sp_attack: 70, sp_defense: 80, speed: 100}
    passive:
      name: {en: Rising Storm, fr: Avis de tempête}
      effects: [{when: hp_lost, do: stage, stat: attack, by: 1, once: true, only_if: {hp_at_most: 50}}]
    skills: [windmill-kick, ice-axe, anchor-swing, catch-a-breath,
             flying-slates, running-start, full-sail, boarding-party, marching-song,
             touch-and-go, trade-winds]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-gauntlet, trait: rustic,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [flying-slates, anchor-swing, ice-axe, windmill-kick]}
      - {slug: pivot, name: Pivot, item: hunters-notebook, trait: brawny,
         points: {hp: 20, attack: 30, sp_defense: 10, speed: 1},
         skills: [touch-and-go, flying-slates, boarding-party, ice-axe]}
      - {slug: revenge-killer, name: {en: Revenge Killer, fr: Riposte éclair}, item: oath-spurs, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [flying-slates, anchor-swing, ice-axe, windmill-kick]}

  - slug: zephyrin
    name: Zéphyrin
    icon: air-balloon
    description:
      en: The balloonist has not set foot on the ground since his wedding day.
      fr: L’aérostier n’a pas posé le pied à terre depuis le jour de ses noces.
    type: gale
    stats: {hp: 230, attack: 60, defense: 90, sp_attack: 105, sp_defense: 105, speed: 75}
    passive:
      name: {en: Above It All, fr: Au-dessus de tout}
      effects:
        - {do: immune, to: terrain}
        - {do: immune, to: attacks, only_if: {skill_type: mire}}
    skills: [mistral, burning-glass, full-peal, catch-a-breath,
             clean-sweep, cold-draught, dead-calm, limpet-charge, sow-the-field,
             break-in-the-clouds, sea-fret]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: quilted-jerkin, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [mistral, full-peal, burning-glass, cold-draught]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: hip-flask, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [sow-the-field, catch-a-breath, mistral, cold-draught]}

  - slug: frimaire
    name: Frimaire
    icon: hooded-figure
    description:
      en: The keeper of the ice house dislikes visitors, and open doors even more.
      fr: Le gardien de la glacière déteste les visites, et plus encore les portes ouvertes.
    type: rime
    stats: {hp: 205, attack: 65, defense: 90, sp_attack: 115, sp_defense: 100, speed: 80}
    passive:
      name: {en: Cold Welcome, fr: Accueil glacial}
      effects: [{when: enter, do: stage, stat: sp_attack, by: -1, target: foe}]
    skills: [hoarfrost, scathing-review, undertow, winter-quarters,
             frost-wedge, chilblains, numb-fingers, first-frost, cold-draught,
             bucket-of-ice, water-the-steps, blanket-of-snow]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: oilskin-coat, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [first-frost, scathing-review, undertow, chilblains]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: handful-of-sloes, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [water-the-steps, first-frost, scathing-review, undertow]}

  - slug: niveole
    name: Nivéole
    icon: ice-skate
    description:
      en: A skater who signs every frozen pond before dawn.
      fr: Cette patineuse signe chaque étang gelé avant l’aube.
    type: rime
    stats: {hp: 180, attack: 90, defense: 75, sp_attack: 115, sp_defense: 85, speed: 125}
    passive:
      name: {en: Fresh Snow, fr: Neige vierge}
      effects: [{do: scale_taken, percent: 60, only_if: {hp_at_least: 100}}]
    skills: [sleet-needles, pollen-squall, mistral, chilblains,
             first-frost, hoarfrost, skate-past, full-sail, glimmer,
             water-the-steps, blanket-of-snow]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: devils-bargain, trait: scholarly,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [hoarfrost, first-frost, mistral, glimmer]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: wax-earplugs, trait: scholarly,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [water-the-steps, sleet-needles, first-frost, mistral]}

  - slug: serac
    name: Sérac
    icon: ice-golem
    description:
      en: A mountain guide who moves a yard a year, then all at once.
      fr: Ce guide de montagne avance d’un mètre par an, puis d’un seul coup.
    type: rime
    stats: {hp: 235, attack: 125, defense: 105, sp_attack: 55, sp_defense: 75, speed: 55}
    passive:
      name: {en: Brittle Ice, fr: Glace vive}
      effects:
        - {when: struck, do: stage, stat: attack, by: 1, only_if: {category: physical}}
        - {when: struck, do: stage, stat: defense, by: -1, only_if: {category: physical}}
    skills: [ice-axe, anvil-drop, sinkhole, skate-past,
             glacier-calving, winter-quarters, numb-fingers, undermine, grindstone,
             snow-slab, mattock]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: devils-bargain, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [glacier-calving, sinkhole, skate-past, anvil-drop]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: wax-earplugs, trait: brawny,
         points: {hp: 20, attack: 30, sp_defense: 10, speed: 1},
         skills: [grindstone, skate-past, glacier-calving, winter-quarters]}

  - slug: barbotine
    name: Barbotine
    icon: painted-pottery
    description:
      en: A potter who has remade her own hands twice, and improved them.
      fr: Potière, elle a refait ses propres mains deux fois, en mieux.
    type: clay
    stats: {hp: 215, attack: 65, defense: 95, sp_attack: 115, sp_defense: 95, speed: 80}
    passive:
      name: {en: Twice Fired, fr: Double cuisson}
      effects:
        - {do: scale_taken, percent: 50, only_if: {skill_type: [ember, lantern]}}
        - {when: struck, do: stage, stat: sp_attack, by: 1, only_if: {skill_type: [ember, lantern]}}
    skills: [kiln-breath, cinder-lance, undertow, patch-up,
             potters-wheel, fresh-glaze, broken-crockery, open-furnace, bury-charges,
             slow-bake, hearty-blaze, coat-of-plaster]
    sets:
      - {slug: opening-blow, name: {en: Opening Blow, fr: Premier sang}, item: duelling-glove, trait: stoic,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [kiln-breath, open-furnace, coat-of-plaster, patch-up]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: pocket-almanac, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [broken-crockery, patch-up, kiln-breath, open-furnace]}

  - slug: torchis
    name: Torchis
    icon: rock-golem
    description:
      en: He was a farmhouse until the family moved out.
      fr: Il était une ferme, jusqu’au départ de la famille.
    type: clay
    stats: {hp: 225, attack: 85, defense: 115, sp_attack: 55, sp_defense: 80, speed: 45}
    passive:
      name: {en: Load-Bearing, fr: Mur porteur}
      effects: [{do: endure, once: true, only_if: {hp_at_least: 25}}]
    skills: [toppling-wall, shield-barge, billhook, patch-up,
             brickbat, bolt-the-door, bury-charges, fresh-glaze, sinkhole,
             earthworks, coat-of-plaster]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: siege-plate, trait: pragmatic,
         points: {hp: 20, defense: 30, sp_defense: 11},
         skills: [coat-of-plaster, shield-barge, billhook, toppling-wall]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: field-rations, trait: rustic,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [bury-charges, earthworks, sinkhole, billhook]}

  - slug: taupin
    name: Taupin
    icon: mole
    description:
      en: A sapper who keeps a map of all his tunnels, somewhere underground.
      fr: Ce sapeur garde le plan de toutes ses galeries, quelque part sous terre.
    type: clay
    stats: {hp: 205, attack: 120, defense: 95, sp_attack: 60, sp_defense: 80, speed: 95}
    passive:
      name: {en: Welcome Gift, fr: Cadeau de bienvenue}
      effects: [{when: enter, do: hazard, hazard: mines, once: true}]
    skills: [brickbat, cannonade, ice-axe, undermine,
             sinkhole, broken-crockery, bury-charges, sow-the-field, mine-flail,
             earthworks, mattock, ticking-parcel]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: quilted-jerkin, trait: rustic,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [sinkhole, cannonade, ice-axe, earthworks]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: oilskin-coat, trait: brawny,
         points: {hp: 30, attack: 20, sp_defense: 10, speed: 1},
         skills: [broken-crockery, mine-flail, sinkhole, ice-axe]}
      - {slug: revenge-killer, name: {en: Revenge Killer, fr: Riposte éclair}, item: oath-spurs, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [sinkhole, cannonade, ice-axe, mine-flail]}

  - slug: tourbin
    name: Tourbin
    icon: mummy-head
    description:
      en: Dug out of the peat after nine centuries, he went straight back to work.
      fr: Tiré de la tourbe après neuf siècles, il s’est aussitôt remis au travail.
    type: mire
    stats: {hp: 240, attack: 110, defense: 95, sp_attack: 60, sp_defense: 90, speed: 55}
    passive:
      name: {en: Pickled, fr: Bien conservé}
      effects: [{when: turn_end, do: heal, percent: 18, only_if: {status: poison}}]
    skills: [peat-spade, billhook, brickbat, bitter-remedy,
             leech-jar, bog-down, nettle-lash, stir-the-bog, undermine,
             mud-bath, lie-in-wait]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: toadstool-pie, trait: brawny,
         points: {hp: 20, attack: 30, defense: 10, speed: 1},
         skills: [peat-spade, brickbat, billhook, lie-in-wait]}
      - {slug: endurance, name: Endurance, item: compost-pouch, trait: rustic,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [mud-bath, lie-in-wait, peat-spade, brickbat]}

  - slug: sphaigne
    name: Sphaigne
    icon: witch-face
    description:
      en: The marsh herbalist sells the cure, once she has supplied the complaint.
      fr: L’herboriste du marais vend le remède, après avoir fourni le mal.
    type: mire
    stats: {hp: 215, attack: 65, defense: 90, sp_attack: 105, sp_defense: 110, speed: 75}
    passive:
      name: {en: Bad Medicine, fr: Mauvaise herbe}
      effects:
        - {when: turn_end, do: hurt, percent: 6, target: foe, only_if: {foe_status: poison}}
        - {do: immune, to: poison}
    skills: [marsh-fever, pollen-squall, fester, hemlock-cup,
             poison-pen, verdigris, taproot, herbal-tea, salt-the-wound,
             mistletoe, mud-bath, bad-air]
    sets:
      - {slug: bruiser, name: {en: Bruiser, fr: Force de frappe}, item: hunters-notebook, trait: scholarly,
         points: {hp: 30, defense: 10, sp_attack: 20, speed: 1},
         skills: [marsh-fever, pollen-squall, mud-bath, salt-the-wound]}
      - {slug: attrition, name: {en: Attrition, fr: Usure}, item: compost-pouch, trait: scholarly,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [hemlock-cup, herbal-tea, marsh-fever, pollen-squall]}

  - slug: mephitine
    name: Méphitine
    icon: gas-mask
    description:
      en: A perfumer with no sense of smell and boundless confidence.
      fr: Une parfumeuse sans odorat, à l’assurance sans bornes.
    type: mire
    stats: {hp: 200, attack: 65, defense: 85, sp_attack: 116, sp_defense: 90, speed: 110}
    passive:
      name: {en: Signature Scent, fr: Sillage entêtant}
      effects: [{when: enter, do: terrain, terrain: toxic-gas}]
    skills: [marsh-fever, roman-candle, mistral, fester,
             midge-cloud, verdigris, stir-the-bog, blinding-glare, bitter-remedy,
             bad-air, creeping-rust]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: pocket-brazier, trait: peaceable,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [bitter-remedy, mistral, roman-candle, marsh-fever]}
      - {slug: attrition, name: {en: Attrition, fr: Usure}, item: handful-of-sloes, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [creeping-rust, marsh-fever, mistral, blinding-glare]}

  - slug: salpetre
    name: Salpêtre
    icon: dwarf-face
    description:
      en: An old gunner who hears nothing, and regrets nothing either.
      fr: Un vieux canonnier qui n’entend plus rien et ne regrette rien.
    type: powder
    stats: {hp: 220, attack: 125, defense: 95, sp_attack: 70, sp_defense: 80, speed: 65}
    passive:
      name: {en: Blast Apron, fr: Tablier de cuir}
      effects: [{do: immune, to: attacks, only_if: {tag: vibration}}]
    skills: [cannonade, anvil-drop, hot-poker, hip-shot,
             powder-keg, grapeshot, sow-the-field, double-charge, limpet-charge,
             siege-mortar, warning-shot, last-cartridge]
    sets:
      - {slug: demolition, name: {en: Demolition, fr: Démolition}, item: endless-fuse, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [powder-keg, siege-mortar, last-cartridge, cannonade]}
      - {slug: trap-layer, name: {en: Trap Layer, fr: Pose de pièges}, item: cork-jacket, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [sow-the-field, last-cartridge, powder-keg, grapeshot]}

  - slug: amadou
    name: Amadou
    icon: mad-scientist
    description:
      en: A fireworks maker who has never seen the end of one of his shows.
      fr: Cet artificier n’a jamais vu la fin d’un seul de ses spectacles.
    type: powder
    stats: {hp: 180, attack: 75, defense: 75, sp_attack: 120, sp_defense: 80, speed: 115}
    passive:
      name: {en: Short Fuse, fr: Mèche courte}
      effects:
        - {do: scale_dealt, percent: 125}
        - {when: use, do: recoil, percent: 15}
    skills: [roman-candle, cinder-lance, semaphore, stray-spark,
             grand-finale, firecrackers, double-charge, limpet-charge, trim-the-wick,
             ticking-parcel, smoke-out]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-monocle, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [grand-finale, cinder-lance, semaphore, roman-candle]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: pocket-almanac, trait: scholarly,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [trim-the-wick, stray-spark, grand-finale, semaphore]}

  - slug: grenaille
    name: Grenaille
    icon: miner
    description:
      en: She clears minefields by strolling through them.
      fr: Elle démine les champs en s’y promenant.
    type: powder
    stats: {hp: 195, attack: 115, defense: 85, sp_attack: 60, sp_defense: 85, speed: 110}
    passive:
      name: {en: Charmed Life, fr: Baraka}
      effects: [{do: immune, to: indirect}]
    skills: [powder-keg, boarding-party, rivet-volley, hip-shot,
             grapeshot, cannonade, mine-flail, double-charge, bury-charges,
             last-cartridge, siege-mortar, warning-shot]
    sets:
      - {slug: demolition, name: {en: Demolition, fr: Démolition}, item: endless-fuse, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [powder-keg, last-cartridge, rivet-volley, hip-shot]}
      - {slug: mine-clearer, name: {en: Mine Clearer, fr: Déminage}, item: cork-jacket, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [mine-flail, hip-shot, powder-keg, last-cartridge]}

  - slug: vigie
    name: Vigie
    icon: lighthouse
    description:
      en: She tends the great lighthouse, and has not blinked in years.
      fr: Elle veille sur le grand phare et n’a pas cillé depuis des années.
    type: lantern
    stats: {hp: 215, attack: 60, defense: 90, sp_attack: 115, sp_defense: 110, speed: 70}
    passive:
      name: {en: Steady Light, fr: Feu fixe}
      effects:
        - {do: scale_stat, stat: sp_attack, percent: 120, only_if: {hp_at_least: 60}}
        - {when: enter, do: clear_hazards}
    skills: [lighthouse-beam, ninth-wave, full-peal, night-vigil,
             green-ray, semaphore, burning-glass, trim-the-wick, blinding-glare,
             lamp-glass, shutters-down]
    sets:
      - {slug: bruiser, name: {en: Bruiser, fr: Force de frappe}, item: keepers-prism, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [green-ray, blinding-glare, full-peal, shutters-down]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: handful-of-sloes, trait: scholarly,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [night-vigil, green-ray, lamp-glass, full-peal]}

  - slug: falot
    name: Falot
    icon: spy
    description:
      en: A lamplighter who knows what lives between two street lamps.
      fr: Cet allumeur de réverbères sait ce qui vit entre deux becs de gaz.
    type: lantern
    stats: {hp: 230, attack: 122, defense: 100, sp_attack: 75, sp_defense: 90, speed: 85}
    passive:
      name: {en: Night Round, fr: Ronde de nuit}
      effects:
        - {do: scale_taken, percent: 70, only_if: {foe_type: [ink, mire, powder]}}
        - {do: scale_stat, stat: attack, percent: 130, only_if: {terrain: pea-souper}}
    skills: [lamplighters-pole, hot-poker, clapper-blow, night-vigil,
             last-candle, firewalk, branding-iron, blinding-glare, marching-song,
             shadow-theatre, once-more]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: paper-parasol, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [lamplighters-pole, clapper-blow, firewalk, night-vigil]}
      - {slug: burner, name: {en: Burner, fr: Fer rouge}, item: keepers-prism, trait: brawny,
         points: {hp: 20, attack: 30, speed: 11},
         skills: [branding-iron, night-vigil, lamplighters-pole, hot-poker]}
      - {slug: revenge-killer, name: {en: Revenge Killer, fr: Riposte éclair}, item: oath-spurs, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [lamplighters-pole, clapper-blow, firewalk, hot-poker]}

  - slug: lampyre
    name: Lampyre
    icon: spark-spirit
    description:
      en: Ten thousand fireflies that share one overcoat.
      fr: Dix mille lucioles qui se partagent un pardessus.
    type: lantern
    stats: {hp: 195, attack: 70, defense: 80, sp_attack: 122, sp_defense: 95, speed: 130}
    passive:
      name: {en: Living Swarm, fr: Nuée vivante}
      effects:
        - {when: use, do: drain, percent: 20, only_if: {skill_type: lantern}}
        - {do: scale_taken, percent: 75, only_if: {power_at_most: 50}}
    skills: [lighthouse-beam, midge-cloud, pollen-squall, trim-the-wick,
             semaphore, glimmer, burning-glass, green-ray, clean-sweep,
             lamp-glass, once-more]
    sets:
      - {slug: opening-blow, name: {en: Opening Blow, fr: Premier sang}, item: duelling-glove, trait: scholarly,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [green-ray, pollen-squall, midge-cloud, glimmer]}
      - {slug: mine-clearer, name: {en: Mine Clearer, fr: Déminage}, item: cork-jacket, trait: scholarly,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [clean-sweep, green-ray, pollen-squall, glimmer]}
      - {slug: sprinter, name: {en: Sprinter, fr: Sprint}, item: hunters-notebook, trait: nimble,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [green-ray, pollen-squall, midge-cloud, glimmer]}

  - slug: sepia
    name: Sépia
    icon: squid
    description:
      en: A mapmaker who hides every coast that she has not yet drawn.
      fr: Cartographe, elle cache toutes les côtes qu’elle n’a pas encore dessinées.
    type: ink
    stats: {hp: 215, attack: 65, defense: 90, sp_attack: 110, sp_defense: 100, speed: 80}
    passive:
      name: {en: Terra Incognita, fr: Terre inconnue}
      effects: [{when: enter, do: terrain, terrain: pea-souper}]
    skills: [scathing-review, ninth-wave, hoarfrost, blotting-paper,
             fine-print, poison-pen, blot-out-the-sky, tithe, spindrift,
             sea-fret, flat-fee]
    sets:
      - {slug: bruiser, name: {en: Bruiser, fr: Force de frappe}, item: hunters-notebook, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [scathing-review, ninth-wave, hoarfrost, spindrift]}
      - {slug: screens, name: {en: Screens, fr: Paravents}, item: handful-of-sloes, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [sea-fret, tithe, scathing-review, ninth-wave]}

  - slug: paraphe
    name: Paraphe
    icon: philosopher-bust
    description:
      en: A notary who bills for every blow, in triplicate.
      fr: Ce notaire facture chaque coup reçu, en trois exemplaires.
    type: ink
    stats: {hp: 230, attack: 105, defense: 105, sp_attack: 80, sp_defense: 95, speed: 55}
    passive:
      name: {en: Stamp Duty, fr: Droit de timbre}
      effects: [{when: struck, do: hurt, amount: 12, target: foe}]
    skills: [printing-press, anvil-drop, leech-jar, tithe,
             quill-thrust, poison-pen, bolt-the-door, full-stop, blot-out-the-sky,
             flat-fee, shutters-down]
    sets:
      - {slug: sweeper, name: {en: Sweeper, fr: Percée}, item: paper-parasol, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [printing-press, anvil-drop, leech-jar, shutters-down]}
      - {slug: endurance, name: Endurance, item: notarys-seal, trait: brawny,
         points: {hp: 20, attack: 30, speed: 11},
         skills: [bolt-the-door, tithe, printing-press, shutters-down]}

  - slug: rature
    name: Rature
    icon: sherlock-holmes
    description:
      en: A proofreader who finds the fault in anyone.
      fr: Cette correctrice trouve la faute chez n’importe qui.
    type: ink
    stats: {hp: 200, attack: 128, defense: 85, sp_attack: 70, sp_defense: 85, speed: 122}
    passive:
      name: {en: Red Pencil, fr: Crayon rouge}
      effects: [{when: use, do: stage, stat: defense, by: -1, target: foe, chance: 30, only_if: {category: physical}}]
    skills: [quill-thrust, tailors-cut, windmill-kick, full-stop,
             ellipsis, quick-rapier, nettle-lash, grindstone, blot-out-the-sky,
             caricature, cut-the-purse, touch-and-go]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: quilted-jerkin, trait: brawny,
         points: {hp: 20, attack: 30, defense: 10, speed: 1},
         skills: [quill-thrust, tailors-cut, windmill-kick, grindstone]}
      - {slug: pivot, name: Pivot, item: oilskin-coat, trait: brawny,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [touch-and-go, quill-thrust, cut-the-purse, windmill-kick]}
      - {slug: sprinter, name: {en: Sprinter, fr: Sprint}, item: victors-tankard, trait: brisk,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [quill-thrust, tailors-cut, windmill-kick, grindstone]}

  - slug: bourdon
    name: Bourdon
    icon: heavy-helm
    description:
      en: The cathedral bell came down one night to see what the noise was about.
      fr: La grosse cloche est descendue un soir voir d’où venait le bruit.
    type: chime
    stats: {hp: 240, attack: 115, defense: 110, sp_attack: 70, sp_defense: 85, speed: 40}
    passive:
      name: {en: Solid Bronze, fr: Bronze massif}
      effects: [{when: struck, do: stage, stat: defense, by: 1, chance: 50, only_if: {tag: contact}}]
    skills: [clapper-blow, anvil-drop, brickbat, angelus,
             shield-barge, cymbal-crash, portcullis, marching-song, bolt-the-door,
             coat-of-plaster, half-measure]
    sets:
      - {slug: opening-blow, name: {en: Opening Blow, fr: Premier sang}, item: duelling-glove, trait: rustic,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [clapper-blow, portcullis, brickbat, angelus]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: field-rations, trait: rustic,
         points: {hp: 30, attack: 30, speed: 1},
         skills: [angelus, marching-song, clapper-blow, portcullis]}

  - slug: sonnaille
    name: Sonnaille
    icon: sheep
    description:
      en: A shepherdess whose flock follows her from three islands away.
      fr: Son troupeau suit cette bergère à trois îles de distance.
    type: chime
    stats: {hp: 215, attack: 60, defense: 85, sp_attack: 95, sp_defense: 125, speed: 85}
    passive:
      name: {en: Soft Humming, fr: Fredon}
      effects:
        - {when: turn_end, do: cure, chance: 50}
        - {do: scale_stat, stat: sp_defense, percent: 115, only_if: {status: none}}
    skills: [heartstrings, pollen-squall, mistral, angelus,
             full-peal, crescendo, wrong-note, herbal-tea, grace-note,
             plainsong, high-c]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: oilskin-coat, trait: wise,
         points: {hp: 20, defense: 11, sp_defense: 30},
         skills: [heartstrings, pollen-squall, mistral, grace-note]}
      - {slug: endurance, name: Endurance, item: tuning-fork, trait: wise,
         points: {hp: 20, defense: 11, sp_defense: 30},
         skills: [plainsong, grace-note, heartstrings, mistral]}

  - slug: tocsin
    name: Tocsin
    icon: shouting
    description:
      en: The town crier brings only bad news, and brings it fast.
      fr: Le crieur public n’apporte que de mauvaises nouvelles, mais il les apporte vite.
    type: chime
    stats: {hp: 190, attack: 80, defense: 80, sp_attack: 115, sp_defense: 85, speed: 120}
    passive:
      name: {en: Rude Awakening, fr: Branle-bas}
      effects: [{do: scale_dealt, percent: 150, once: true, only_if: {tag: vibration}}]
    skills: [full-peal, scathing-review, firecrackers, crescendo,
             twelve-strokes, grace-note, wrong-note, cymbal-crash, force-twelve,
             closing-chord, caricature, high-c]
    sets:
      - {slug: all-out, name: {en: All-Out, fr: Va-tout}, item: devils-bargain, trait: scholarly,
         points: {hp: 20, defense: 10, sp_attack: 30, speed: 1},
         skills: [full-peal, force-twelve, closing-chord, wrong-note]}
      - {slug: spoiler, name: {en: Spoiler, fr: Trouble-fête}, item: tuning-fork, trait: scholarly,
         points: {hp: 30, sp_attack: 30, speed: 1},
         skills: [caricature, closing-chord, full-peal, wrong-note]}

  - slug: chaufour
    name: Chaufour
    icon: ifrit
    description:
      en: A lime burner. The fire brigade has learned to leave him alone.
      fr: Les pompiers ont appris à ne plus arroser ce chaufournier.
    type: ember
    stats: {hp: 215, attack: 65, defense: 90, sp_attack: 108, sp_defense: 90, speed: 75}
    passive:
      name: {en: Quicklime, fr: Chaux vive}
      effects:
        - {do: immune, to: attacks, only_if: {skill_type: tide}}
        - {when: absorb, do: heal, percent: 12.5}
        - {when: absorb, do: stage, stat: sp_attack, by: 1}
    skills: [cinder-lance, kiln-breath, bad-air, slow-bake,
             hearty-blaze, smoke-out, earthworks, burning-glass, branding-iron, shutters-down]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: quilted-jerkin, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [hearty-blaze, cinder-lance, bad-air, shutters-down]}
      - {slug: burner, name: {en: Burner, fr: Fer rouge}, item: forge-bellows, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [branding-iron, slow-bake, hearty-blaze, shutters-down]}

  - slug: jusant
    name: Jusant
    icon: shrimp
    description:
      en: A shrimper who leaves twice a day, and always comes back rested.
      fr: Ce pêcheur de crevettes s’en va deux fois par jour et revient toujours reposé.
    type: tide
    stats: {hp: 215, attack: 65, defense: 95, sp_attack: 108, sp_defense: 95, speed: 90}
    passive:
      name: {en: Slack Water, fr: Mer étale}
      effects:
        - {when: leave, do: heal, percent: 15}
        - {when: leave, do: cure}
    skills: [ninth-wave, hoarfrost, mistral, cast-off,
             bail-out, bucket-of-ice, sea-fret, mud-bath, swab-the-deck]
    sets:
      - {slug: bruiser, name: {en: Bruiser, fr: Force de frappe}, item: hunters-notebook, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [ninth-wave, hoarfrost, mistral, bucket-of-ice]}
      - {slug: pivot, name: Pivot, item: handful-of-sloes, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [cast-off, swab-the-deck, ninth-wave, hoarfrost]}

  - slug: chardon
    name: Chardon
    icon: farmer
    description:
      en: She farms the stoniest field on the islands, and takes everything personally.
      fr: Elle cultive le champ le plus pierreux des îles et prend tout pour elle.
    type: grove
    stats: {hp: 230, attack: 118, defense: 100, sp_attack: 60, sp_defense: 95, speed: 75}
    passive:
      name: {en: Prickly Pride, fr: Qui s’y frotte}
      effects:
        - {when: stage_dropped, do: stage, stat: attack, by: 2}
        - {when: struck, do: hurt, percent: 12.5, of: attack, target: foe, only_if: {tag: contact}}
    skills: [billhook, peat-spade, lie-in-wait, quickset-hedge,
             mistletoe, mattock, gin-trap, nettle-lash, grindstone]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-gauntlet, trait: brawny,
         points: {hp: 1, attack: 30, defense: 30},
         skills: [billhook, peat-spade, lie-in-wait, mattock]}
      - {slug: set-up, name: {en: Set-Up, fr: Montée en puissance}, item: field-rations, trait: brawny,
         points: {hp: 20, attack: 30, speed: 11},
         skills: [grindstone, lie-in-wait, billhook, quickset-hedge]}

  - slug: gerfaut
    name: Gerfaut
    icon: eagle-head
    description:
      en: A falconer who caught her appetite from her birds.
      fr: Cette fauconnière tient son appétit de ses oiseaux.
    type: gale
    stats: {hp: 205, attack: 120, defense: 85, sp_attack: 60, sp_defense: 85, speed: 118}
    passive:
      name: {en: Taste for the Chase, fr: Goût de la curée}
      effects:
        - {when: use, do: stage, stat: attack, by: 1, only_if: {foe_hp_at_most: 0, category: [physical, special]}}
    skills: [windmill-kick, warning-shot, lie-in-wait, touch-and-go,
             cut-the-purse, flying-slates, gin-trap, trade-winds, catch-a-breath]
    sets:
      - {slug: sweeper, name: {en: Sweeper, fr: Percée}, item: paper-parasol, trait: brawny,
         points: {hp: 1, attack: 30, speed: 30},
         skills: [lie-in-wait, warning-shot, cut-the-purse, windmill-kick]}
      - {slug: pivot, name: Pivot, item: oilskin-coat, trait: brawny,
         points: {hp: 20, attack: 30, speed: 11},
         skills: [touch-and-go, flying-slates, warning-shot, cut-the-purse]}

  - slug: fantoche
    name: Fantoche
    icon: puppet
    description:
      en: A puppeteer whose shadow comes on stage a moment before he does.
      fr: L’ombre de ce marionnettiste entre en scène un instant avant lui.
    type: lantern
    stats: {hp: 220, attack: 70, defense: 100, sp_attack: 108, sp_defense: 100, speed: 65}
    passive:
      name: {en: Curtain Raiser, fr: Lever de rideau}
      effects: [{do: shift_priority, by: 1, only_if: {category: effect}}]
    skills: [lighthouse-beam, fine-print, half-measure, night-vigil,
             shadow-theatre, once-more, caricature, sea-fret, earthworks, lamp-glass]
    sets:
      - {slug: tank, name: {en: Tank, fr: Blindage}, item: paper-parasol, trait: scholarly,
         points: {hp: 1, defense: 30, sp_attack: 30},
         skills: [lighthouse-beam, fine-print, earthworks, night-vigil]}
      - {slug: screens, name: {en: Screens, fr: Paravents}, item: cork-jacket, trait: scholarly,
         points: {hp: 1, sp_attack: 30, speed: 30},
         skills: [earthworks, sea-fret, lighthouse-beam, fine-print]}

  - slug: verlan
    name: Verlan
    icon: jester-hat
    description:
      en: Forty years of setting type backwards have left their mark.
      fr: Quarante ans à composer ses lignes à l’envers, ça laisse des traces.
    type: ink
    stats: {hp: 195, attack: 65, defense: 85, sp_attack: 90, sp_defense: 90, speed: 80}
    passive:
      name: {en: Wrong Way Round, fr: Tête-bêche}
      effects: [{do: invert_stages}]
    skills: [rough-draft, force-twelve, undertow, caricature,
             flat-fee, blotting-paper, winter-quarters, poison-pen, high-c]
    sets:
      - {slug: wallbreaker, name: {en: Wallbreaker, fr: Bélier}, item: oath-monocle, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [rough-draft, force-twelve, blotting-paper, undertow]}
      - {slug: endurance, name: Endurance, item: hip-flask, trait: scholarly,
         points: {hp: 20, sp_attack: 30, sp_defense: 10, speed: 1},
         skills: [winter-quarters, rough-draft, force-twelve, undertow]}

# Tags are shown as they are written, so each is a word of both languages.
skills:
  # Ember
  - slug: cinder-lance
    name: {en: Cinder Lance, fr: Lance de cendres}
    type: ember
    category: special
    power: 90
    uses: 10
    tags: [projectile]
    effects: [{when: use, do: status, status: burn, target: foe, chance: 30}]
  - slug: hot-poker
    name: {en: Hot Poker, fr: Coup de tisonnier}
    type: ember
    category: physical
    power: 85
    uses: 15
    tags: [contact]
    effects: [{when: use, do: status, status: burn, target: foe, chance: 10}]
  - slug: open-furnace
    name: {en: Open Furnace, fr: Gueule du four}
    type: ember
    category: special
    power: 125
    uses: 5
    effects: [{when: use, do: stage, stat: sp_attack, by: -2}]
  - slug: stray-spark
    name: {en: Stray Spark, fr: Brandon}
    type: ember
    category: special
    power: 45
    uses: 20
    priority: 1
    tags: [projectile]
  - slug: coal-shovel
    name: {en: Coal Shovel, fr: Pelletée ardente}
    type: ember
    category: physical
    power: 32
    uses: 15
    strikes: [2, 3, 3, 4]
    tags: [projectile]
  - slug: firewalk
    name: {en: Firewalk, fr: Marche sur le feu}
    type: ember
    category: physical
    power: 70
    uses: 15
    tags: [contact]
    effects: [{when: use, do: stage, stat: speed, by: 1}]
  - slug: fan-the-flames
    name: {en: Fan the Flames, fr: Coup de soufflet}
    type: ember
    category: special
    power: 65
    uses: 10
    effects: [{do: scale_dealt, percent: 175, only_if: {foe_status: burn}}]
  - slug: branding-iron
    name: {en: Branding Iron, fr: Fer rouge}
    type: ember
    category: effect
    uses: 10
    effects: [{when: use, do: status, status: burn, target: foe}]
  - slug: stoke-the-hearth
    name: {en: Stoke the Hearth, fr: Tisonnage}
    type: ember
    category: effect
    uses: 10
    effects:
      - {when: use, do: stage, stat: attack, by: 1}
      - {when: use, do: stage, stat: sp_attack, by: 1}
  - slug: cauterise
    name: {en: Cauterise, fr: Cautère}
    type: ember
    category: effect
    uses: 5
    effects:
      - {when: use, do: cure}
      - {when: use, do: heal, percent: 35}
  - slug: hearty-blaze
    name: {en: Hearty Blaze, fr: Belle flambée}
    type: ember
    category: special
    power: 125
    power_scales_with: hp
    uses: 5
  - slug: smoke-out
    name: {en: Smoke Out, fr: Enfumage}
    type: ember
    category: special
    power: 60
    uses: 10
    priority: -1
    effects: [{when: use, do: switch, target: foe}]
  - slug: slow-bake
    name: {en: Slow Bake, fr: Cuisson lente}
    type: ember
    category: effect
    uses: 5
    effects: [{when: use, do: buff, buff: loaf-in-the-oven}]

  # Iron
  - slug: anvil-drop
    name: {en: Anvil Drop, fr: Coup d’enclume}
    type: iron
    category: physical
    power: 95
    uses: 10
    tags: [contact]
  - slug: tailors-cut
    name: {en: Tailor’s Cut, fr: Taille franche}
    type: iron
    category: physical
    power: 44
    uses: 15
    strikes: [2]
    tags: [contact]
  - slug: rivet-volley
    name: {en: Rivet Volley, fr: Volée de rivets}
    type: iron
    category: physical
    power: 26
    uses: 15
    strikes: [2, 2, 3, 3, 4, 5]
    tags: [projectile]
  - slug: portcullis
    name: {en: Portcullis, fr: Chute de herse}
    type: iron
    category: physical
    power: 125
    uses: 5
    priority: -1
  - slug: shield-barge
    name: {en: Shield Barge, fr: Coup de pavois}
    type: iron
    category: physical
    power: 75
    uses: 10
    attack_stat: defense
    tags: [contact]
  - slug: lodestone-pull
    name: {en: Lodestone Pull, fr: Pierre d’aimant}
    type: iron
    category: special
    power: 85
    uses: 15
    effects: [{when: use, do: stage, stat: speed, by: -1, target: foe, chance: 30}]
  - slug: quick-rapier
    name: {en: Quick Rapier, fr: Estocade}
    type: iron
    category: physical
    power: 45
    uses: 20
    priority: 1
    tags: [contact]
  - slug: mine-flail
    name: {en: Mine Flail, fr: Fléau démineur}
    type: iron
    category: physical
    power: 55
    uses: 20
    effects: [{when: use, do: clear_hazards}]
  - slug: grindstone
    name: {en: Grindstone, fr: Coup de meule}
    type: iron
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: attack, by: 2}]
  - slug: bolt-the-door
    name: {en: Bolt the Door, fr: Double tour}
    type: iron
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: defense, by: 2}]
  - slug: shutters-down
    name: {en: Shutters Down, fr: Rideau de fer}
    description:
      en: A guard for the rest of the turn, but never two turns running.
      fr: Une garde pour le reste du tour, mais jamais deux tours de suite.
    type: iron
    category: effect
    uses: 5
    priority: 1
    effects:
      - {when: use, do: buff, buff: shuttered, only_if: {not_buff: out-of-breath}}
      - {when: use, do: buff, buff: out-of-breath}
  - slug: cut-the-purse
    name: {en: Cut the Purse, fr: Coupe-bourse}
    type: iron
    category: physical
    power: 55
    uses: 15
    tags: [contact]
    effects:
      - {do: scale_dealt, percent: 140, only_if: {foe_has_item: true}}
      - {when: use, do: remove_item, target: foe}
  - slug: gin-trap
    name: {en: Gin Trap, fr: Piège à loup}
    type: iron
    category: physical
    power: 35
    uses: 5
    effects:
      - {when: use, do: hurt, percent: 15, of: foe_speed, target: foe}
      - {when: use, do: buff, buff: snared, target: foe}

  # Tide
  - slug: ninth-wave
    name: {en: Ninth Wave, fr: Neuvième vague}
    type: tide
    category: special
    power: 90
    uses: 10
  - slug: anchor-swing
    name: {en: Anchor Swing, fr: Moulinet d’ancre}
    type: tide
    category: physical
    power: 95
    uses: 10
    tags: [contact]
  - slug: undertow
    name: {en: Undertow, fr: Lame de fond}
    type: tide
    category: special
    power: 70
    uses: 15
    effects: [{when: use, do: stage, stat: speed, by: -1, target: foe}]
  - slug: tidal-bore
    name: {en: Tidal Bore, fr: Mascaret}
    type: tide
    category: physical
    power: 80
    uses: 10
    effects: [{do: scale_dealt, percent: 140, only_if: {terrain: spring-tide}}]
  - slug: spindrift
    name: {en: Spindrift, fr: Embruns}
    type: tide
    category: special
    power: 45
    uses: 20
    priority: 1
  - slug: boarding-party
    name: {en: Boarding Party, fr: Abordage}
    type: tide
    category: physical
    power: 120
    uses: 10
    tags: [contact]
    effects: [{when: use, do: recoil, percent: 33}]
  - slug: salt-the-wound
    name: {en: Salt the Wound, fr: Sel sur la plaie}
    type: tide
    category: special
    power: 65
    uses: 10
    effects: [{do: scale_dealt, percent: 175, only_if: {foe_status: [poison, burn]}}]
  - slug: swab-the-deck
    name: {en: Swab the Deck, fr: Lavage de pont}
    type: tide
    category: effect
    uses: 15
    effects:
      - {when: use, do: clear_hazards}
      - {when: use, do: cure}
  - slug: open-the-sluices
    name: {en: Open the Sluices, fr: Lâcher d’écluse}
    type: tide
    category: effect
    uses: 5
    effects: [{when: use, do: terrain, terrain: spring-tide}]
  - slug: safe-harbour
    name: {en: Safe Harbour, fr: Bon port}
    type: tide
    category: effect
    uses: 5
    effects: [{when: use, do: heal, percent: 50}]
  - slug: cast-off
    name: {en: Cast Off, fr: Appareillage}
    type: tide
    category: special
    power: 60
    uses: 10
    effects: [{when: use, do: switch}]
  - slug: sea-fret
    name: {en: Sea Fret, fr: Boucaille}
    type: tide
    category: effect
    uses: 5
    effects: [{when: use, do: buff, buff: fog-bank}]
  - slug: bail-out
    name: {en: Bail Out, fr: Écopage}
    type: tide
    category: effect
    uses: 5
    effects: [{when: use, do: heal, percent: 66.67, of: missing_hp}]

  # Grove
  - slug: pollen-squall
    name: {en: Pollen Squall, fr: Giboulée de pollen}
    type: grove
    category: special
    power: 90
    uses: 10
    effects: [{when: use, do: stage, stat: sp_attack, by: -1, target: foe, chance: 20}]
  - slug: billhook
    name: {en: Billhook, fr: Coup de serpe}
    type: grove
    category: physical
    power: 85
    uses: 15
    tags: [contact]
  - slug: falling-timber
    name: {en: Falling Timber, fr: Abattage}
    type: grove
    category: physical
    power: 125
    uses: 5
    priority: -1
  - slug: taproot
    name: {en: Taproot, fr: Racine pivot}
    type: grove
    category: special
    power: 70
    uses: 10
    effects: [{when: use, do: drain, percent: 50}]
  - slug: chestnut-hail
    name: {en: Chestnut Hail, fr: Grêle de marrons}
    type: grove
    category: physical
    power: 26
    uses: 15
    strikes: [2, 2, 3, 3, 4, 5]
    tags: [projectile]
  - slug: nettle-lash
    name: {en: Nettle Lash, fr: Brassée d’orties}
    type: grove
    category: physical
    power: 70
    uses: 15
    tags: [contact]
    effects: [{when: use, do: status, status: poison, target: foe, chance: 30}]
  - slug: harvest-home
    name: {en: Harvest Home, fr: Fête des moissons}
    type: grove
    category: special
    power: 75
    uses: 10
    effects: [{do: scale_dealt, percent: 140, only_if: {terrain: bloom}}]
  - slug: first-of-may
    name: {en: First of May, fr: Premier mai}
    type: grove
    category: effect
    uses: 5
    effects: [{when: use, do: terrain, terrain: bloom}]
  - slug: herbal-tea
    name: {en: Herbal Tea, fr: Tisane}
    type: grove
    category: effect
    uses: 5
    effects:
      - {when: use, do: heal, percent: 25}
      - {when: use, do: heal, percent: 25, only_if: {terrain: bloom}}
      - {when: use, do: cure}
  - slug: growth-rings
    name: {en: Growth Rings, fr: Cernes du bois}
    type: grove
    category: effect
    uses: 10
    effects:
      - {when: use, do: stage, stat: defense, by: 1}
      - {when: use, do: stage, stat: sp_defense, by: 1}
  - slug: lie-in-wait
    name: {en: Lie in Wait, fr: Affût}
    description:
      en: An ambush, which fails unless the foe is about to attack.
      fr: Une embuscade, qui échoue si l’adversaire n’est pas sur le point d’attaquer.
    type: grove
    category: physical
    power: 70
    uses: 5
    priority: 1
    tags: [contact]
    effects:
      - {when: before_use, do: cancel, only_if: {foe_action: [effect, switched, done]}}
      # A cancelled skill spends no use, so its user could otherwise wait for ever.
      - {when: before_use, do: lose_uses, amount: 1, only_if: {foe_action: [effect, switched, done]}}
  - slug: mistletoe
    name: {en: Mistletoe, fr: Boule de gui}
    type: grove
    category: effect
    uses: 5
    effects: [{when: use, do: buff, buff: overgrown, target: foe}]
  - slug: quickset-hedge
    name: {en: Quickset Hedge, fr: Haie vive}
    description:
      en: A guard that pricks attackers, but never two turns running.
      fr: Une garde qui pique l’assaillant, mais jamais deux tours de suite.
    type: grove
    category: effect
    uses: 5
    priority: 1
    effects:
      - {when: use, do: buff, buff: hedged-in, only_if: {not_buff: out-of-breath}}
      - {when: use, do: buff, buff: out-of-breath}

  # Gale
  - slug: mistral
    name: Mistral
    type: gale
    category: special
    power: 90
    uses: 10
  - slug: windmill-kick
    name: {en: Windmill Kick, fr: Aile de moulin}
    type: gale
    category: physical
    power: 85
    uses: 15
    tags: [contact]
  - slug: running-start
    name: {en: Running Start, fr: Prise d’élan}
    type: gale
    category: physical
    power: 70
    uses: 10
    attack_stat: speed
    tags: [contact]
  - slug: cold-draught
    name: {en: Cold Draught, fr: Courant d’air}
    type: gale
    category: special
    power: 45
    uses: 20
    priority: 1
  - slug: flying-slates
    name: {en: Flying Slates, fr: Volée d’ardoises}
    type: gale
    category: physical
    power: 32
    uses: 15
    strikes: [2, 3, 3, 4]
    tags: [projectile]
  - slug: force-twelve
    name: {en: Force Twelve, fr: Force douze}
    type: gale
    category: special
    power: 120
    uses: 5
    effects:
      - {when: use, do: stage, stat: defense, by: -1}
      - {when: use, do: stage, stat: sp_defense, by: -1}
  - slug: clean-sweep
    name: {en: Clean Sweep, fr: Coup de balai}
    type: gale
    category: special
    power: 55
    uses: 20
    effects: [{when: use, do: clear_hazards}]
  - slug: full-sail
    name: {en: Full Sail, fr: Toutes voiles dehors}
    type: gale
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: speed, by: 2}]
  - slug: catch-a-breath
    name: {en: Catch a Breath, fr: Bol d’air}
    type: gale
    category: effect
    uses: 5
    effects:
      - {when: use, do: heal, percent: 25}
      - {when: use, do: heal, percent: 35, only_if: {hp_at_most: 50}}
  - slug: dead-calm
    name: {en: Dead Calm, fr: Calme plat}
    type: gale
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: speed, by: -2, target: foe}]
  - slug: touch-and-go
    name: {en: Touch and Go, fr: Trois petits tours}
    type: gale
    category: physical
    power: 50
    uses: 10
    tags: [contact]
    effects:
      - {do: scale_dealt, percent: 150, only_if: {has_item: false}}
      - {when: use, do: switch}
  - slug: break-in-the-clouds
    name: {en: Break in the Clouds, fr: Éclaircie}
    type: gale
    category: effect
    uses: 10
    effects:
      - {when: use, do: end_terrain}
      - {when: use, do: clear_hazards}
      - {when: use, do: clear_hazards, target: foe}
      - {when: use, do: dispel, buff: [earthen-bank, fog-bank, wind-astern], target: foe}
  - slug: trade-winds
    name: {en: Trade Winds, fr: Alizés}
    type: gale
    category: effect
    uses: 5
    effects: [{when: use, do: buff, buff: wind-astern}]

  # Rime
  - slug: hoarfrost
    name: {en: Hoarfrost, fr: Gelée blanche}
    type: rime
    category: special
    power: 90
    uses: 10
    effects: [{when: use, do: stage, stat: speed, by: -1, target: foe, chance: 20}]
  - slug: ice-axe
    name: {en: Ice Axe, fr: Coup de piolet}
    type: rime
    category: physical
    power: 90
    uses: 15
    tags: [contact]
  - slug: glacier-calving
    name: {en: Glacier Calving, fr: Vêlage}
    type: rime
    category: physical
    power: 125
    uses: 5
    priority: -1
  - slug: sleet-needles
    name: {en: Sleet Needles, fr: Aiguilles de grésil}
    type: rime
    category: special
    power: 32
    uses: 15
    strikes: [2, 3, 3, 4]
    tags: [projectile]
  - slug: chilblains
    name: {en: Chilblains, fr: Engelures}
    type: rime
    category: special
    power: 65
    uses: 15
    effects: [{when: use, do: status, status: burn, target: foe, chance: 40}]
  - slug: skate-past
    name: {en: Skate Past, fr: Coup de patin}
    type: rime
    category: physical
    power: 45
    uses: 20
    priority: 1
    tags: [contact]
  - slug: frost-wedge
    name: {en: Frost Wedge, fr: Gel à pierre fendre}
    type: rime
    category: special
    power: 80
    uses: 10
    defense_stat: defense
  - slug: first-frost
    name: {en: First Frost, fr: Premiers frimas}
    type: rime
    category: special
    power: 70
    uses: 10
    effects: [{do: scale_dealt, percent: 160, only_if: {foe_hp_at_least: 100}}]
  - slug: winter-quarters
    name: {en: Winter Quarters, fr: Quartiers d’hiver}
    type: rime
    category: effect
    uses: 5
    priority: -1
    effects:
      - {when: use, do: heal, percent: 60}
      - {when: use, do: stage, stat: speed, by: -1}
  - slug: numb-fingers
    name: {en: Numb Fingers, fr: Onglée}
    type: rime
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: attack, by: -2, target: foe}]
  - slug: snow-slab
    name: {en: Snow Slab, fr: Plaque à vent}
    type: rime
    category: physical
    power: 120
    power_scales_with: foe_hp
    uses: 5
  - slug: bucket-of-ice
    name: {en: Bucket of Ice, fr: Douche froide}
    type: rime
    category: special
    power: 30
    uses: 3
    priority: -1
    effects: [{when: use, do: buff, buff: chilled-stiff, target: foe}]
  - slug: blanket-of-snow
    name: {en: Blanket of Snow, fr: Manteau blanc}
    type: rime
    category: effect
    uses: 10
    priority: 1
    effects:
      - {when: use, do: reset_stages, only: raises, target: foe}
      - {when: use, do: reset_stages, only: drops}
  - slug: water-the-steps
    name: {en: Water the Steps, fr: Seau sur le perron}
    type: rime
    category: effect
    uses: 10
    effects: [{when: use, do: hazard, hazard: icy-steps}]

  # Clay
  - slug: brickbat
    name: {en: Brickbat, fr: Jet de brique}
    type: clay
    category: physical
    power: 90
    uses: 15
    tags: [projectile]
  - slug: kiln-breath
    name: {en: Kiln Breath, fr: Haleine de four}
    type: clay
    category: special
    power: 85
    uses: 15
    effects: [{when: use, do: status, status: burn, target: foe, chance: 10}]
  - slug: toppling-wall
    name: {en: Toppling Wall, fr: Pan de mur}
    type: clay
    category: physical
    power: 75
    uses: 10
    attack_stat: defense
  - slug: undermine
    name: {en: Undermine, fr: Travail de sape}
    type: clay
    category: physical
    power: 65
    uses: 15
    effects: [{when: use, do: stage, stat: defense, by: -1, target: foe}]
  - slug: potters-wheel
    name: {en: Potter’s Wheel, fr: Tour de potier}
    type: clay
    category: special
    power: 40
    uses: 15
    strikes: [2]
    effects: [{when: use, do: stage, stat: sp_attack, by: 1, chance: 30}]
  - slug: broken-crockery
    name: {en: Broken Crockery, fr: Pots cassés}
    type: clay
    category: physical
    power: 55
    uses: 10
    tags: [projectile]
    effects: [{when: use, do: hazard, hazard: mines}]
  - slug: sinkhole
    name: {en: Sinkhole, fr: Fontis}
    type: clay
    category: physical
    power: 115
    uses: 5
    effects: [{when: use, do: stage, stat: speed, by: -2}]
  - slug: bury-charges
    name: {en: Bury Charges, fr: Charges enfouies}
    type: clay
    category: effect
    uses: 15
    effects: [{when: use, do: hazard, hazard: mines}]
  - slug: fresh-glaze
    name: {en: Fresh Glaze, fr: Émaillage}
    type: clay
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: sp_defense, by: 2}]
  - slug: patch-up
    name: {en: Patch Up, fr: Rebouchage}
    type: clay
    category: effect
    uses: 5
    effects: [{when: use, do: heal, amount: 110}]
  - slug: mattock
    name: {en: Mattock, fr: Coup de pioche}
    type: clay
    category: physical
    power: 70
    uses: 15
    tags: [contact]
    effects:
      - {when: before_use, do: dispel, buff: [earthen-bank, fog-bank], target: foe}
      - {do: ignore_stages}
  - slug: earthworks
    name: {en: Earthworks, fr: Terrassement}
    type: clay
    category: effect
    uses: 5
    effects: [{when: use, do: buff, buff: earthen-bank}]
  - slug: coat-of-plaster
    name: {en: Coat of Plaster, fr: Crépissage}
    type: clay
    category: effect
    uses: 5
    effects: [{when: use, do: shield, percent: 70, of: defense}]

  # Mire
  - slug: marsh-fever
    name: {en: Marsh Fever, fr: Fièvre des marais}
    type: mire
    category: special
    power: 80
    uses: 10
    effects: [{when: use, do: status, status: poison, target: foe, chance: 30}]
  - slug: peat-spade
    name: {en: Peat Spade, fr: Coup de louchet}
    type: mire
    category: physical
    power: 90
    uses: 15
    tags: [contact]
  - slug: leech-jar
    name: {en: Leech Jar, fr: Bocal de sangsues}
    type: mire
    category: physical
    power: 70
    uses: 10
    tags: [contact]
    effects: [{when: use, do: drain, percent: 50}]
  - slug: fester
    name: {en: Fester, fr: Macération}
    type: mire
    category: special
    power: 65
    uses: 10
    effects: [{do: scale_dealt, percent: 175, only_if: {foe_status: poison}}]
  - slug: verdigris
    name: {en: Verdigris, fr: Vert-de-gris}
    type: mire
    category: special
    power: 70
    uses: 15
    effects:
      - {do: scale_dealt, percent: 130, only_if: {foe_type: [iron, chime]}}
      - {when: use, do: stage, stat: defense, by: -1, target: foe, chance: 50}
  - slug: midge-cloud
    name: {en: Midge Cloud, fr: Nuée de moucherons}
    type: mire
    category: special
    power: 18
    uses: 15
    strikes: [3, 4, 5, 6]
  - slug: bog-down
    name: {en: Bog Down, fr: Enlisement}
    type: mire
    category: physical
    power: 65
    uses: 15
    effects: [{when: use, do: stage, stat: speed, by: -1, target: foe}]
  - slug: hemlock-cup
    name: {en: Hemlock Cup, fr: Coupe de ciguë}
    type: mire
    category: effect
    uses: 10
    effects: [{when: use, do: status, status: poison, target: foe}]
  - slug: stir-the-bog
    name: {en: Stir the Bog, fr: Remous fétide}
    type: mire
    category: effect
    uses: 5
    effects: [{when: use, do: terrain, terrain: toxic-gas}]
  - slug: bitter-remedy
    name: {en: Bitter Remedy, fr: Remède de cheval}
    type: mire
    category: effect
    uses: 5
    effects:
      - {when: use, do: heal, percent: 70}
      - {when: use, do: status, status: poison}
  - slug: bad-air
    name: {en: Bad Air, fr: Mauvais air}
    type: mire
    category: special
    power: 70
    uses: 10
    effects: [{when: use, do: buff, buff: queasy, target: foe}]
  - slug: mud-bath
    name: {en: Mud Bath, fr: Bain de boue}
    type: mire
    category: effect
    uses: 5
    effects:
      - {when: use, do: heal, percent: 60, of: foe_attack}
      - {when: use, do: stage, stat: attack, by: -1, target: foe}
  - slug: creeping-rust
    name: {en: Creeping Rust, fr: Piqûre de rouille}
    type: mire
    category: effect
    uses: 5
    effects: [{when: use, do: hurt, percent: 60, of: foe_defense, target: foe}]

  # Powder
  - slug: cannonade
    name: {en: Cannonade, fr: Canonnade}
    type: powder
    category: physical
    power: 95
    uses: 10
    tags: [projectile]
  - slug: grand-finale
    name: {en: Grand Finale, fr: Bouquet final}
    type: powder
    category: special
    power: 125
    uses: 5
    tags: [explosion]
    effects: [{when: use, do: stage, stat: sp_attack, by: -2}]
  - slug: roman-candle
    name: {en: Roman Candle, fr: Chandelle romaine}
    type: powder
    category: special
    power: 85
    uses: 15
    tags: [projectile]
    effects: [{when: use, do: status, status: burn, target: foe, chance: 10}]
  - slug: firecrackers
    name: {en: Firecrackers, fr: Chapelet de pétards}
    type: powder
    category: special
    power: 26
    uses: 15
    strikes: [2, 2, 3, 3, 4, 5]
    tags: [explosion]
  - slug: grapeshot
    name: {en: Grapeshot, fr: Mitraille}
    type: powder
    category: physical
    power: 32
    uses: 15
    strikes: [2, 3, 3, 4]
    tags: [projectile]
  - slug: powder-keg
    name: {en: Powder Keg, fr: Baril de poudre}
    type: powder
    category: physical
    power: 150
    uses: 5
    tags: [explosion]
    effects: [{when: use, do: hurt, percent: 35}]
  - slug: hip-shot
    name: {en: Hip Shot, fr: Tir au jugé}
    type: powder
    category: physical
    power: 45
    uses: 20
    priority: 1
    tags: [projectile]
  - slug: limpet-charge
    name: {en: Limpet Charge, fr: Charge ventouse}
    type: powder
    category: effect
    uses: 10
    tags: [explosion]
    effects: [{when: use, do: hurt, amount: 65, target: foe}]
  - slug: sow-the-field
    name: {en: Sow the Field, fr: Semailles de fer}
    type: powder
    category: effect
    uses: 10
    effects: [{when: use, do: hazard, hazard: minefield}]
  - slug: double-charge
    name: {en: Double Charge, fr: Double dose}
    type: powder
    category: effect
    uses: 5
    effects:
      - {when: use, do: stage, stat: attack, by: 2}
      - {when: use, do: stage, stat: sp_attack, by: 2}
      - {when: use, do: hurt, percent: 30}
  - slug: siege-mortar
    name: {en: Siege Mortar, fr: Mortier de siège}
    description:
      en: Its user digs in on one turn, and fires on the next.
      fr: On se retranche pendant un tour, et l’on tire au suivant.
    type: powder
    category: physical
    power: 150
    uses: 5
    tags: [projectile, explosion]
    effects:
      - {when: before_use, do: cancel, only_if: {not_buff: dug-in}}
      - {when: before_use, do: buff, buff: dug-in}
  - slug: warning-shot
    name: {en: Warning Shot, fr: Coup de semonce}
    type: powder
    category: physical
    power: 70
    uses: 10
    tags: [projectile]
    effects: [{when: use, do: buff, buff: startled, target: foe, chance: 30, only_if: {foe_action: [attack, effect]}}]
  - slug: last-cartridge
    name: {en: Last Cartridge, fr: Dernière cartouche}
    type: powder
    category: physical
    power: 140
    power_scales_with: missing_hp
    uses: 1
    priority: 1
    tags: [projectile]
  - slug: ticking-parcel
    name: {en: Ticking Parcel, fr: Colis suspect}
    type: powder
    category: effect
    uses: 5
    tags: [explosion]
    effects: [{when: use, do: buff, buff: tick-tock, target: foe}]

  # Lantern
  - slug: lighthouse-beam
    name: {en: Lighthouse Beam, fr: Pinceau du phare}
    type: lantern
    category: special
    power: 90
    uses: 10
  - slug: lamplighters-pole
    name: {en: Lamplighter’s Pole, fr: Perche d’allumeur}
    type: lantern
    category: physical
    power: 90
    uses: 15
    tags: [contact]
  - slug: burning-glass
    name: {en: Burning Glass, fr: Verre ardent}
    type: lantern
    category: special
    power: 70
    uses: 15
    effects: [{when: use, do: status, status: burn, target: foe, chance: 30}]
  - slug: glimmer
    name: {en: Glimmer, fr: Lueur fugace}
    type: lantern
    category: special
    power: 45
    uses: 20
    priority: 1
  - slug: green-ray
    name: {en: Green Ray, fr: Rayon vert}
    type: lantern
    category: special
    power: 125
    uses: 5
    priority: -1
  - slug: semaphore
    name: {en: Semaphore, fr: Sémaphore}
    type: lantern
    category: special
    power: 42
    uses: 15
    strikes: [2]
  - slug: last-candle
    name: {en: Last Candle, fr: Dernière chandelle}
    type: lantern
    category: physical
    power: 70
    uses: 10
    effects: [{do: scale_dealt, percent: 200, only_if: {hp_at_most: 33}}]
  - slug: trim-the-wick
    name: {en: Trim the Wick, fr: Mèche neuve}
    type: lantern
    category: effect
    uses: 10
    effects: [{when: use, do: stage, stat: sp_attack, by: 2}]
  - slug: night-vigil
    name: {en: Night Vigil, fr: Veillée}
    type: lantern
    category: effect
    uses: 5
    effects:
      - {when: use, do: heal, percent: 40}
      - {when: use, do: stage, stat: sp_defense, by: 1}
  - slug: blinding-glare
    name: {en: Blinding Glare, fr: Plein les yeux}
    type: lantern
    category: effect
    uses: 15
    priority: 1
    effects:
      - {when: use, do: stage, stat: attack, by: -1, target: foe}
      - {when: use, do: stage, stat: sp_attack, by: -1, target: foe}
  - slug: shadow-theatre
    name: {en: Shadow Theatre, fr: Ombres chinoises}
    type: lantern
    category: physical
    power: 85
    uses: 10
    attack_stat: foe_attack
  - slug: lamp-glass
    name: {en: Lamp Glass, fr: Verre de lampe}
    type: lantern
    category: effect
    uses: 5
    effects: [{when: use, do: shield, percent: 60, of: sp_attack}]
  # It and Caricature shut each other out: together they could leave the foe no skill to choose.
  - slug: once-more
    name: {en: Once More, fr: Bis repetita}
    type: lantern
    category: effect
    uses: 5
    effects: [{when: use, do: buff, buff: in-the-limelight, target: foe, only_if: {foe_not_buff: nettled}}]

  # Ink
  - slug: scathing-review
    name: {en: Scathing Review, fr: Pamphlet}
    type: ink
    category: special
    power: 90
    uses: 10
    effects: [{when: use, do: stage, stat: sp_defense, by: -1, target: foe, chance: 20}]
  - slug: quill-thrust
    name: {en: Quill Thrust, fr: Trait de plume}
    type: ink
    category: physical
    power: 85
    uses: 15
    tags: [contact]
  - slug: full-stop
    name: {en: Full Stop, fr: Point final}
    type: ink
    category: physical
    power: 65
    uses: 10
    effects: [{do: scale_dealt, percent: 175, only_if: {foe_hp_at_most: 40}}]
  - slug: poison-pen
    name: {en: Poison Pen, fr: Lettre anonyme}
    type: ink
    category: special
    power: 65
    uses: 15
    effects: [{when: use, do: status, status: poison, target: foe, chance: 40}]
  - slug: blotting-paper
    name: {en: Blotting Paper, fr: Buvard}
    type: ink
    category: special
    power: 70
    uses: 10
    effects: [{when: use, do: drain, percent: 50}]
  - slug: fine-print
    name: {en: Fine Print, fr: Petits caractères}
    type: ink
    category: special
    power: 80
    uses: 10
    defense_stat: defense
  - slug: printing-press
    name: {en: Printing Press, fr: Coup de presse}
    type: ink
    category: physical
    power: 120
    uses: 5
    priority: -1
  - slug: ellipsis
    name: {en: Ellipsis, fr: Trois petits points}
    type: ink
    category: physical
    power: 28
    uses: 15
    strikes: [3]
    tags: [projectile]
  - slug: blot-out-the-sky
    name: {en: Blot Out the Sky, fr: Ciel d’encre}
    type: ink
    category: effect
    uses: 5
    effects: [{when: use, do: terrain, terrain: pea-souper}]
  - slug: tithe
    name: {en: Tithe, fr: Dîme}
    type: ink
    category: effect
    uses: 5
    effects:
      - {when: use, do: hurt, percent: 20, target: foe}
      - {when: use, do: heal, percent: 10}
  - slug: rough-draft
    name: {en: Rough Draft, fr: Premier jet}
    type: ink
    category: special
    power: 90
    uses: 10
    effects: [{when: use, do: stage, stat: sp_attack, by: -1}]
  - slug: flat-fee
    name: {en: Flat Fee, fr: Amende forfaitaire}
    type: ink
    category: special
    damage: 55
    uses: 10
    effects: [{when: use, do: lose_uses, amount: 2, target: foe}]
  - slug: caricature
    name: Caricature
    type: ink
    category: effect
    uses: 10
    effects: [{when: use, do: buff, buff: nettled, target: foe, only_if: {foe_not_buff: in-the-limelight}}]

  # Chime
  - slug: full-peal
    name: {en: Full Peal, fr: Grande volée}
    type: chime
    category: special
    power: 90
    uses: 10
    tags: [vibration]
  - slug: clapper-blow
    name: {en: Clapper Blow, fr: Coup de battant}
    type: chime
    category: physical
    power: 90
    uses: 15
    tags: [contact, vibration]
  - slug: twelve-strokes
    name: {en: Twelve Strokes, fr: Douze coups}
    type: chime
    category: special
    power: 15
    uses: 10
    strikes: [6]
    tags: [vibration]
  - slug: crescendo
    name: Crescendo
    type: chime
    category: special
    power: 60
    uses: 10
    tags: [vibration]
    effects: [{when: use, do: stage, stat: sp_attack, by: 1}]
  - slug: grace-note
    name: {en: Grace Note, fr: Appoggiature}
    type: chime
    category: special
    power: 45
    uses: 20
    priority: 1
    tags: [vibration]
  - slug: heartstrings
    name: {en: Heartstrings, fr: Corde sensible}
    type: chime
    category: special
    power: 75
    uses: 10
    attack_stat: sp_defense
    tags: [vibration]
  - slug: cymbal-crash
    name: {en: Cymbal Crash, fr: Coup de cymbales}
    type: chime
    category: physical
    power: 70
    uses: 15
    tags: [vibration]
    effects: [{when: use, do: stage, stat: sp_defense, by: -1, target: foe, chance: 50}]
  - slug: wrong-note
    name: {en: Wrong Note, fr: Fausse note}
    type: chime
    category: effect
    uses: 15
    tags: [vibration]
    effects: [{when: use, do: stage, stat: sp_defense, by: -2, target: foe}]
  - slug: marching-song
    name: {en: Marching Song, fr: Chant de marche}
    type: chime
    category: effect
    uses: 10
    tags: [vibration]
    effects:
      - {when: use, do: stage, stat: attack, by: 1}
      - {when: use, do: stage, stat: speed, by: 1}
  - slug: angelus
    name: {en: Angelus, fr: Angélus}
    type: chime
    category: effect
    uses: 5
    tags: [vibration]
    effects:
      - {when: use, do: heal, percent: 50}
      - {when: use, do: cure}
      - {when: use, do: cure, target: foe}
  - slug: closing-chord
    name: {en: Closing Chord, fr: Accord final}
    type: chime
    category: special
    power: 90
    power_scales_with: foe_missing_hp
    uses: 5
    priority: 1
    tags: [vibration]
  - slug: half-measure
    name: {en: Half Measure, fr: Demi-mesure}
    type: chime
    category: effect
    uses: 3
    tags: [vibration]
    effects: [{when: use, do: hurt, percent: 50, of: foe_hp, target: foe}]
  - slug: high-c
    name: {en: High C, fr: Contre-ut}
    type: chime
    category: effect
    uses: 5
    tags: [vibration]
    effects: [{when: use, do: hurt, percent: 60, of: foe_sp_defense, target: foe}]
  - slug: plainsong
    name: {en: Plainsong, fr: Plain-chant}
    type: chime
    category: effect
    uses: 5
    tags: [vibration]
    effects:
      - {when: use, do: heal, percent: 50, of: sp_defense}
      - {when: use, do: dispel}

items:
  - slug: field-rations
    name: {en: Field Rations, fr: Vivres de campagne}
    icon: bread
    effects: [{when: turn_end, do: heal, percent: 6}]
  - slug: hip-flask
    name: {en: Hip Flask, fr: Flasque de gnôle}
    icon: brandy-bottle
    effects: [{when: hp_lost, do: heal, percent: 30, once: true, only_if: {hp_at_most: 40}}]
  - slug: vinegar-vial
    name: {en: Vinegar Vial, fr: Fiole de vinaigre}
    icon: vial
    effects: [{when: turn_end, do: cure, once: true, only_if: {status: [poison, burn]}}]
  - slug: pocket-almanac
    name: {en: Pocket Almanac, fr: Almanach de poche}
    icon: open-book
    effects: [{do: endure, once: true, only_if: {hp_at_least: 75}}]
  - slug: oath-gauntlet
    name: {en: Oath Gauntlet, fr: Gantelet du serment}
    icon: gauntlet
    effects:
      - {do: scale_dealt, percent: 140, only_if: {category: physical}}
      - {do: restrict, to: one_skill}
  - slug: oath-monocle
    name: {en: Oath Monocle, fr: Monocle du serment}
    icon: magnifying-glass
    effects:
      - {do: scale_dealt, percent: 140, only_if: {category: special}}
      - {do: restrict, to: one_skill}
  - slug: oath-spurs
    name: {en: Oath Spurs, fr: Éperons du serment}
    icon: cowboy-boot
    effects:
      - {do: scale_stat, stat: speed, percent: 140}
      - {do: restrict, to: one_skill}
  - slug: oilskin-coat
    name: {en: Oilskin Coat, fr: Ciré de gros temps}
    icon: pirate-coat
    effects:
      - {do: scale_stat, stat: sp_defense, percent: 140}
      - {do: restrict, to: attacks}
  - slug: siege-plate
    name: {en: Siege Plate, fr: Plastron de siège}
    icon: breastplate
    effects:
      - {do: scale_stat, stat: defense, percent: 130}
      - {do: scale_stat, stat: speed, percent: 60}
  - slug: devils-bargain
    name: {en: Devil’s Bargain, fr: Pacte du diable}
    icon: imp
    effects:
      - {do: scale_dealt, percent: 130}
      - {when: turn_end, do: hurt, percent: 8}
  - slug: hunters-notebook
    name: {en: Hunter’s Notebook, fr: Carnet de chasse}
    icon: notebook
    effects: [{do: scale_dealt, percent: 125, only_if: {effectiveness: 2}}]
  - slug: paper-parasol
    name: {en: Paper Parasol, fr: Ombrelle de papier}
    icon: umbrella
    effects: [{do: scale_taken, percent: 50, once: true, only_if: {effectiveness: 2}}]
  - slug: urchin-cloak
    name: {en: Urchin Cloak, fr: Cape d’oursins}
    icon: sea-urchin
    effects: [{when: struck, do: hurt, percent: 10, target: foe, only_if: {tag: contact}}]
  - slug: marsh-stilts
    name: {en: Marsh Stilts, fr: Échasses}
    icon: rubber-boot
    effects:
      - {do: immune, to: hazards}
      - {do: scale_taken, percent: 75, only_if: {skill_type: mire}}
  - slug: plague-beak
    name: {en: Plague Beak, fr: Bec de médecin}
    icon: plague-doctor-profile
    effects:
      - {do: immune, to: terrain}
      - {do: immune, to: poison}
  - slug: wax-earplugs
    name: {en: Wax Earplugs, fr: Bouchons de cire}
    icon: hearing-disabled
    effects:
      - {do: scale_taken, percent: 50, only_if: {tag: [vibration, explosion]}}
      - {do: immune, to: stage_drops}
  - slug: pocket-brazier
    name: {en: Pocket Brazier, fr: Chaufferette}
    icon: brasero
    effects:
      - {when: enter, do: status, status: burn}
      - {do: scale_stat, stat: sp_attack, percent: 120, only_if: {status: burn}}
  - slug: toadstool-pie
    name: {en: Toadstool Pie, fr: Tourte douteuse}
    icon: pie-slice
    effects:
      - {when: enter, do: status, status: poison}
      - {do: scale_dealt, percent: 125, only_if: {status: poison}}
  - slug: bandolier
    name: {en: Bandolier, fr: Cartouchière}
    icon: bullets
    effects: [{do: scale_dealt, percent: 120, only_if: {tag: projectile}}]
  - slug: duelling-glove
    name: {en: Duelling Glove, fr: Gant de duel}
    icon: gloves
    effects: [{do: scale_dealt, percent: 140, once: true, only_if: {foe_hp_at_least: 100}}]
  - slug: last-ditch-bugle
    name: {en: Last-Ditch Bugle, fr: Clairon du sursaut}
    icon: bugle-call
    effects: [{when: hp_lost, do: stage, stat: speed, by: 2, once: true, only_if: {hp_at_most: 33}}]
  - slug: forge-bellows
    name: {en: Forge Bellows, fr: Soufflet de forge}
    icon: bellows
    only_for: {types: [ember, iron]}
    effects: [{do: scale_dealt, percent: 120, only_if: {skill_type: [ember, iron]}}]
  - slug: ships-barometer
    name: {en: Ship’s Barometer, fr: Baromètre de bord}
    icon: speedometer
    only_for: {types: [tide, gale, rime]}
    effects: [{do: scale_dealt, percent: 125, only_if: {terrain: [spring-tide, pea-souper]}}]
  - slug: compost-pouch
    name: {en: Compost Pouch, fr: Sachet de terreau}
    icon: powder-bag
    only_for: {types: [grove, mire, clay]}
    effects: [{when: turn_end, do: heal, percent: 10, only_if: {hp_at_most: 50}}]
  - slug: tuning-fork
    name: {en: Tuning Fork, fr: Diapason}
    icon: tune-pitch
    only_for: {types: [chime], heroes: [clavette]}
    effects: [{do: scale_dealt, percent: 120, only_if: {tag: vibration}}]
  - slug: keepers-prism
    name: {en: Keeper’s Prism, fr: Prisme du phare}
    icon: prism
    only_for: {heroes: [vigie, falot]}
    effects: [{do: scale_dealt, percent: 130, only_if: {skill_type: lantern}}]
  - slug: notarys-seal
    name: {en: Notary’s Seal, fr: Sceau notarial}
    icon: wax-seal
    only_for: {heroes: [paraphe]}
    effects:
      - {when: enter, do: stage, stat: attack, by: -1, target: foe}
      - {when: enter, do: stage, stat: speed, by: -1, target: foe}
  - slug: endless-fuse
    name: {en: Endless Fuse, fr: Mèche sans fin}
    icon: dynamite
    only_for: {types: [powder]}
    effects: [{do: scale_dealt, percent: 130, only_if: {tag: explosion}}]
  - slug: handful-of-sloes
    name: {en: Handful of Sloes, fr: Poignée de prunelles}
    icon: berries-bowl
    description:
      en: Eaten at half HP.
      fr: Se mange à la moitié des PV.
    effects:
      - {when: hp_lost, do: remove_item, only_if: {hp_at_most: 50}}
      - {when: hp_lost, do: heal, percent: 25, only_if: {has_item: false}}
  - slug: angelica-root
    name: {en: Angelica Root, fr: Racine d’angélique}
    icon: herbs-bundle
    effects:
      - {when: status_gained, do: cure}
      - {when: status_gained, do: stage, stat: speed, by: 1}
      - {when: status_gained, do: remove_item}
  - slug: flat-iron
    name: {en: Flat Iron, fr: Fer à repasser}
    icon: weight
    effects: [{when: turn_end, do: reset_stages, only: drops}]
  - slug: lucky-knucklebones
    name: {en: Lucky Knucklebones, fr: Osselets fétiches}
    icon: rolling-dices
    effects: [{do: scale_chance, percent: 200}]
  - slug: drummers-sticks
    name: {en: Drummer’s Sticks, fr: Baguettes de tambour}
    icon: drum
    effects:
      - {do: most_strikes}
      - {do: scale_dealt, percent: 87.5, only_if: {power_at_most: 35}}
  - slug: smoked-spectacles
    name: {en: Smoked Spectacles, fr: Bésicles fumées}
    icon: sunglasses
    effects: [{do: ignore_stages}]
  - slug: quilted-jerkin
    name: {en: Quilted Jerkin, fr: Pourpoint matelassé}
    icon: leather-armor
    effects: [{when: enter, do: shield, percent: 22.5, of: hp, once: true}]
  - slug: cork-jacket
    name: {en: Cork Jacket, fr: Brassière de liège}
    icon: life-jacket
    effects: [{when: hp_lost, do: shield, amount: 60, once: true, only_if: {hp_at_most: 50}}]
  - slug: victors-tankard
    name: {en: Victor’s Tankard, fr: Chope du vainqueur}
    icon: beer-stein
    effects:
      - {when: use, do: heal, percent: 30, of: foe_max_hp, only_if: {foe_hp_at_most: 0, category: [physical, special]}}
  - slug: gleaners-sickle
    name: {en: Gleaner’s Sickle, fr: Faucille du glaneur}
    icon: sickle
    effects:
      - {when: use, do: hurt, percent: 8.33, of: foe_missing_hp, target: foe, only_if: {category: [physical, special]}}
  - slug: trench-periscope
    name: {en: Trench Periscope, fr: Périscope de tranchée}
    icon: periscope
    effects: [{do: scale_dealt, percent: 130, only_if: {buff: [earthen-bank, fog-bank, dug-in]}}]
  - slug: poachers-bag
    name: {en: Poacher’s Bag, fr: Gibecière}
    icon: knapsack
    effects: [{do: scale_dealt, percent: 130, only_if: {foe_buff: [snared, overgrown, nettled, queasy, slipping]}}]
  - slug: safe-conduct
    name: {en: Safe Conduct, fr: Sauf-conduit}
    icon: scroll-unfurled
    effects:
      - {do: immune, to: effect_skills}
      - {do: immune, to: buffs, buff: [startled, chilled-stiff, snared]}

terrains:
  - slug: bloom
    name: {en: Bloom, fr: Floraison}
    turns: 5
    effects:
      - {when: turn_end, do: heal, percent: 5}
      - {when: turn_end, do: cure, only_if: {type: grove}}
  - slug: toxic-gas
    name: {en: Toxic Gas, fr: Gaz Toxique}
    turns: 4
    effects: [{when: turn_end, do: hurt, percent: 7, only_if: {not_type: [mire, iron]}}]
  - slug: spring-tide
    name: {en: Spring Tide, fr: Grande marée}
    turns: 4
    effects:
      - {do: scale_dealt, percent: 125, only_if: {skill_type: tide}}
      - {do: scale_dealt, percent: 75, only_if: {skill_type: [ember, powder]}}
      - {do: immune, to: burn}
  - slug: pea-souper
    name: {en: Pea-Souper, fr: Purée de pois}
    turns: 5
    effects:
      - {do: scale_dealt, percent: 70, only_if: {tag: projectile}}
      - {do: scale_stat, stat: speed, percent: 67, only_if: {not_type: [ink, lantern]}}

hazards:
  - slug: mines
    name: Mines
    max_layers: 3
    effects: [{when: enter, do: hurt, percent: 7}]
  - slug: minefield
    name: {en: Minefield, fr: Champ de mines}
    max_layers: 1
    effects:
      - {when: enter, do: hurt, percent: 10, only_if: {not_type: gale}}
      - {when: enter, do: hurt, percent: 10, only_if: {type: powder}}
      - {when: enter, do: stage, stat: speed, by: -1, only_if: {not_type: gale}}
  - slug: icy-steps
    name: {en: Icy Steps, fr: Marches verglacées}
    max_layers: 1
    effects:
      - {when: enter, do: hurt, percent: 12.5, of: speed, only_if: {not_type: rime}}
      - {when: enter, do: buff, buff: slipping, only_if: {not_type: rime}}

# A buff loses a turn on the turn that starts it too. The French names are nouns, so that they suit any hero.
buffs:
  # Guards. Both leave their user Out of Breath, so that taking turns between them gains nothing.
  - slug: shuttered
    name: {en: Shuttered, fr: Volets clos}
    icon: closed-doors
    turns: 1
    effects:
      - {do: immune, to: attacks}
      - {do: immune, to: effect_skills}
  - slug: hedged-in
    name: {en: Hedged In, fr: Enclos d’épines}
    icon: stakes-fence
    turns: 1
    effects:
      - {do: immune, to: attacks}
      - {when: absorb, do: hurt, percent: 15, of: foe_attack, target: foe, only_if: {category: physical}}
      - {when: absorb, do: hurt, percent: 15, of: foe_sp_attack, target: foe, only_if: {category: special}}
  - slug: out-of-breath
    name: {en: Out of Breath, fr: Souffle court}
    icon: tired-eye
    turns: 2
    effects: [{do: restrict, to: other_skills}]

  # Lost turns and lost choices. Each leaves its victim Wary, so that nobody can be held for ever.
  - slug: startled
    name: {en: Startled, fr: Sursaut}
    icon: surprised
    turns: 1
    effects:
      - {when: before_use, do: cancel}
      - {when: before_use, do: buff, buff: wary}
  - slug: chilled-stiff
    name: {en: Chilled Stiff, fr: Saisissement}
    icon: frozen-block
    turns: 2
    effects:
      - {when: before_use, do: cancel}
      - {when: before_use, do: dispel, buff: chilled-stiff}
      - {when: before_use, do: buff, buff: wary}
  - slug: in-the-limelight
    name: {en: In the Limelight, fr: Feux de la rampe}
    icon: light-projector
    turns: 3
    effects:
      - {do: restrict, to: last_skill}
      - {when: expire, do: buff, buff: wary}
  - slug: wary
    name: {en: Wary, fr: Qui-vive}
    icon: awareness
    turns: 3
    effects: [{do: immune, to: buffs, buff: [startled, chilled-stiff, in-the-limelight]}]

  # The rest of those on one hero
  - slug: dug-in
    name: {en: Dug In, fr: Retranchement}
    icon: trench-spade
    turns: 2
    effects:
      - {do: restrict, to: last_skill}
      - {do: restrict, to: no_switch}
      - {do: scale_taken, percent: 66.67}
  - slug: nettled
    name: {en: Nettled, fr: Vexation}
    icon: angry-eyes
    turns: 4
    effects:
      - {do: restrict, to: attacks}
      - {when: before_use, do: cancel, only_if: {category: effect}}
  - slug: snared
    name: {en: Snared, fr: Pied pris}
    icon: wolf-trap
    turns: 3
    effects:
      - {do: restrict, to: no_switch}
      - {when: turn_end, do: hurt, percent: 6.25}
  - slug: overgrown
    name: {en: Overgrown, fr: Gui tenace}
    icon: thorny-vine
    effects:
      - {when: turn_end, do: heal, percent: 8.33, of: max_hp, target: foe}
      - {when: turn_end, do: hurt, percent: 8.33}
  - slug: queasy
    name: {en: Queasy, fr: Haut-le-cœur}
    icon: vomiting
    turns: 3
    effects: [{do: immune, to: healing}]
  - slug: slipping
    name: {en: Slipping, fr: Glissade}
    icon: falling
    turns: 2
    effects: [{do: shift_priority, by: -1, only_if: {tag: contact}}]

  # On a whole side
  - slug: earthen-bank
    name: {en: Earthen Bank, fr: Levée de terre}
    icon: brick-wall
    scope: side
    turns: 5
    effects: [{do: scale_taken, percent: 60, only_if: {category: physical}}]
  - slug: fog-bank
    name: {en: Fog Bank, fr: Banc de brouillard}
    icon: fog
    scope: side
    turns: 5
    effects: [{do: scale_taken, percent: 60, only_if: {category: special}}]
  - slug: wind-astern
    name: {en: Wind Astern, fr: Vent en poupe}
    icon: windy-stripes
    scope: side
    turns: 5
    effects: [{do: scale_stat, stat: speed, percent: 150}]
  - slug: loaf-in-the-oven
    name: {en: Loaf in the Oven, fr: Pain au four}
    icon: bread
    scope: side
    turns: 2
    effects: [{when: expire, do: heal, percent: 50}]
  - slug: tick-tock
    name: {en: Tick-Tock, fr: Tic-tac}
    icon: time-bomb
    scope: side
    turns: 3
    effects: [{when: expire, do: hurt, percent: 37.5}]
