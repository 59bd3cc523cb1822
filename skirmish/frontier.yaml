# Escouade's own skirmish cards. tests/test_frontier_pack.py holds their costs and figures in range.
format: 1
game: skirmish
slug: frontier
name: {en: The Salt Frontier, fr: La Frontière du sel}
description:
  en: >-
    This pack is unofficial and our own: we invented its factions, cards and figures. One morning the tide went out
    and never came back. Four crews now dispute the wrecks on the sea bed, and the best armor is a diving suit.
  fr: >-
    Ce pack n’a rien d’officiel, c’est le nôtre : nous en avons inventé les factions, les cartes et les chiffres. Un
    matin, la mer s’est retirée pour ne plus revenir. Quatre équipages se disputent depuis les épaves, et la meilleure
    des armures est un scaphandre.
heroic_cost: 40

dice:
  - slug: skill
    name: {en: Skill die, fr: Dé de compétence}
    faces:
      - {count: 2, number: 1, action_point: true}
      - {count: 3, number: 1, critical: true}
      - {number: 2}
      - {number: 3}
      - {number: 4}
      - {number: 5}
      - {count: 2, number: 6}
      - {count: 2, number: 7}
      - {count: 2, number: 8}
      - {number: 9}
      - {number: 10}
      - {count: 2, x: true}
      - {x: true, action_point: true}
  - slug: armor
    name: {en: Armor die, fr: Dé d’armure}
    faces:
      - {count: 4, number: 1}
      - {count: 3, number: 2}
      - {count: 3, number: 3}
      - {count: 2, number: 4}
  - slug: black
    name: {en: Black die, fr: Dé noir}
    faces:
      - {count: 5, damage: 1}
      - {damage: 2}
      - {count: 3}
      - {bottles: 1}
      - {armor_reduction: 1}
      - {minus: 1}
  - slug: green
    name: {en: Green die, fr: Dé vert}
    faces:
      - {count: 4, minus: 1}
      - {count: 2, minus: 2}
      - {minus: 3}
      - {count: 2, armor_reduction: 1}
      - {count: 2, damage: 1}
      - {bottles: 1}
  - slug: yellow
    name: {en: Yellow die, fr: Dé jaune}
    faces:
      - {count: 5, armor_reduction: 1}
      - {armor_reduction: 2}
      - {count: 2}
      - {bottles: 1}
      - {count: 2, minus: 1}
      - {damage: 1}
  - slug: blue
    name: {en: Blue die, fr: Dé bleu}
    faces:
      - {count: 4, bottles: 1}
      - {count: 2, bottles: 2}
      - {bottles: 1, stars: 1}
      - {count: 2, stars: 1}
      - {stars: 2}
      - {count: 2, blasts: 1}

factions:
  - slug: haulers
    name: {en: The Haulers, fr: Les Haleurs}
    color: "#d9822b"
    icon: anchor
    description:
      en: They drag their ships across the salt, to be first afloat when the sea returns.
      fr: Ils traînent leurs navires sur le sel, pour être les premiers à flot quand la mer reviendra.
    effects:
      - {do: attribute, attribute: strength, by: 1}
      - {do: immune, to: slow}
  - slug: last-post
    name: {en: The Last Post, fr: La Poste restante}
    color: "#2f9e6e"
    icon: envelope
    description:
      en: The islands are hills now, but an address is an address.
      fr: Les îles sont devenues des collines, mais une adresse reste une adresse.
    effects:
      - {do: die, die: green, by: 1, weapons: pistol}
  - slug: icehouse
    name: {en: The Icehouse, fr: La Glacière}
    color: "#3a9fdc"
    icon: ice-cube
    description:
      en: Heirs to the last cold store that works. They sell winter by the pound.
      fr: Ils ont hérité du dernier entrepôt frigorifique en état de marche, et vendent l’hiver au kilo.
    effects:
      - {do: immune, to: frozen}
      - {do: armor, by: 1, against: energy}
  - slug: wreckers
    name: {en: The Wreckers, fr: Les Naufrageurs}
    color: "#c93a5a"
    icon: ship-wreck
    description:
      en: With no ships left to lure, they light their false beacons for caravans.
      fr: Faute de navires, c’est pour les caravanes qu’ils allument leurs faux fanaux.
    effects:
      - {do: die, die: blue, by: 1, weapons: [melee, thrown]}

units:
  - slug: rope-hand
    name: {en: Rope Hand, fr: Tire-câble}
    icon: strong-man
    description:
      en: Twelve miles a day, with a trawler on one shoulder.
      fr: Cinq lieues par jour, un chalutier sur l’épaule.
    faction: haulers
    cost: 50
    health: 5
    attributes: {strength: 5, perception: 4, endurance: 5, charisma: 3, intelligence: 3, agility: 4, luck: 1}
    skills: {melee: strength, pistol: perception, rifle: perception, thrown: strength}
    armor: {physical: 1}
    models: 4
  - slug: harpooner
    name: {en: Harpooner, fr: Harponneur}
    icon: pikeman
    description:
      en: Has never seen a whale, and stays ready.
      fr: Il n’a jamais vu de baleine, mais il se tient prêt.
    faction: haulers
    cost: 70
    health: 6
    attributes: {strength: 6, perception: 6, endurance: 6, charisma: 3, intelligence: 3, agility: 4, luck: 2}
    skills: {melee: strength, pistol: perception, rifle: perception, heavy: endurance, thrown: strength}
    armor: {physical: 2, energy: 1}
    models: 2
  - slug: bosun
    name: {en: Bosun, fr: Bosco}
    icon: pirate-captain
    description:
      en: One whistle for the crew, two for the dog.
      fr: Un coup de sifflet pour l’équipage, deux pour le chien.
    faction: haulers
    cost: 85
    health: 6
    attributes: {strength: 6, perception: 5, endurance: 6, charisma: 5, intelligence: 4, agility: 4, luck: 3}
    skills: {melee: strength, pistol: perception, rifle: perception, heavy: endurance, thrown: strength}
    armor: {physical: 2, energy: 1, radiation: 1}
    handler: true
    presence: red
  - slug: mother-capstan
    name: {en: Mother Capstan, fr: La Mère Cabestan}
    icon: ship-wheel
    description:
      en: She once turned a ferry round by herself, to win an argument.
      fr: Elle a un jour fait virer un bac à elle seule, pour avoir le dernier mot.
    faction: haulers
    cost: 120
    health: 8
    attributes: {strength: 7, perception: 5, endurance: 7, charisma: 6, intelligence: 4, agility: 4, luck: 3}
    skills: {melee: strength, pistol: perception, rifle: perception, heavy: endurance, thrown: strength}
    armor: {physical: 2, energy: 2, radiation: 1}
    unique: true
    presence: red
    effects:
      - {do: immune, to: stunned, reach: aura}
  - slug: letter-runner
    name: {en: Letter Runner, fr: Porte-dépêche}
    icon: wingfoot
    description:
      en: Knocks twice, then tries the window.
      fr: Il frappe deux fois, puis essaie la fenêtre.
    faction: last-post
    cost: 50
    health: 4
    attributes: {strength: 4, perception: 4, endurance: 4, charisma: 4, intelligence: 4, agility: 5, luck: 2}
    skills: {melee: strength, pistol: agility, rifle: perception, thrown: agility}
    armor: {physical: 1}
    models: 3
    move: red
    charge: green
  - slug: mail-guard
    name: {en: Mail Guard, fr: Convoyeur}
    icon: brodie-helmet
    description:
      en: Sleeps on the sacks, one eye open.
      fr: Il dort sur les sacs, et d’un seul œil.
    faction: last-post
    cost: 65
    health: 5
    attributes: {strength: 5, perception: 6, endurance: 5, charisma: 3, intelligence: 4, agility: 5, luck: 2}
    skills: {melee: strength, pistol: agility, rifle: perception, heavy: endurance, thrown: agility}
    armor: {physical: 2, energy: 1}
    models: 3
  - slug: postmistress
    name: {en: Postmistress, fr: Receveuse des postes}
    icon: post-stamp
    description:
      en: The only one of her trade to get on with dogs.
      fr: La seule du métier à s’entendre avec les chiens.
    faction: last-post
    cost: 90
    health: 6
    attributes: {strength: 4, perception: 6, endurance: 5, charisma: 6, intelligence: 6, agility: 6, luck: 4}
    skills: {melee: agility, pistol: agility, rifle: perception, thrown: agility}
    armor: {physical: 1, energy: 1, radiation: 1}
    handler: true
    presence: red
  - slug: old-postscript
    name: {en: Old Postscript, fr: Le Vieux Post-Scriptum}
    icon: western-hat
    description:
      en: He always has the last word, from a long way off.
      fr: Il a toujours quelque chose à ajouter, et de très loin.
    faction: last-post
    cost: 110
    health: 5
    attributes: {strength: 4, perception: 8, endurance: 4, charisma: 3, intelligence: 6, agility: 5, luck: 3}
    skills: {melee: strength, pistol: agility, rifle: perception, thrown: agility}
    armor: {physical: 1, energy: 1}
    unique: true
    awareness: black
    effects:
      - {do: criticals}
  - slug: ice-porter
    name: {en: Ice Porter, fr: Porteur de glace}
    icon: miner
    description:
      en: Always in a hurry, as his wages are melting.
      fr: Toujours pressé, car son salaire fond à vue d’œil.
    faction: icehouse
    cost: 55
    health: 5
    attributes: {strength: 5, perception: 5, endurance: 5, charisma: 3, intelligence: 4, agility: 4, luck: 1}
    skills: {melee: strength, pistol: perception, rifle: perception, heavy: endurance, thrown: strength}
    armor: {physical: 1, radiation: 1}
    models: 3
  - slug: frost-fitter
    name: {en: Frost Fitter, fr: Frigoriste}
    icon: gas-mask
    description:
      en: Can mend anything, provided that it need not be warm afterwards.
      fr: Elle répare tout, pourvu qu’on ne tienne pas à ce que ça chauffe.
    faction: icehouse
    cost: 70
    health: 5
    attributes: {strength: 4, perception: 5, endurance: 4, charisma: 4, intelligence: 7, agility: 4, luck: 2}
    skills: {melee: strength, pistol: intelligence, rifle: intelligence, heavy: intelligence, thrown: perception}
    armor: {physical: 1, energy: 1, radiation: 2}
    models: 2
  - slug: walking-larder
    name: {en: Walking Larder, fr: Garde-manger ambulant}
    icon: robot-golem
    description:
      en: Built to keep herring safe, and never told to stop.
      fr: Conçu pour veiller sur les harengs, il n’a jamais reçu de contrordre.
    faction: icehouse
    cost: 115
    health: 8
    attributes: {strength: 7, perception: 5, endurance: 8, charisma: 1, intelligence: 2, agility: 4, luck: 1}
    skills: {melee: strength, heavy: perception}
    armor: {physical: 3, energy: 2, radiation: 4}
    kind: robot
    charge: yellow
    weapons: [loading-claw]
  - slug: doctor-february
    name: {en: Doctor February, fr: Docteur Février}
    icon: plague-doctor-profile
    description:
      en: Prescribes the same thing for every complaint.
      fr: Quel que soit le mal, son ordonnance ne varie pas d’un degré.
    faction: icehouse
    cost: 110
    health: 6
    attributes: {strength: 4, perception: 6, endurance: 5, charisma: 5, intelligence: 8, agility: 4, luck: 3}
    skills: {melee: strength, pistol: intelligence, rifle: intelligence, heavy: intelligence, thrown: perception}
    armor: {physical: 1, energy: 2, radiation: 2}
    unique: true
    presence: red
    effects:
      - {do: immune, to: on_fire, reach: aura}
  - slug: beachcomber
    name: {en: Beachcomber, fr: Écumeur de grève}
    icon: bandit
    description:
      en: Finds things, often before they are lost.
      fr: Il trouve de tout, souvent avant qu’on l’ait perdu.
    faction: wreckers
    cost: 45
    health: 4
    attributes: {strength: 5, perception: 4, endurance: 4, charisma: 3, intelligence: 3, agility: 5, luck: 2}
    skills: {melee: strength, pistol: agility, rifle: perception, thrown: agility}
    armor: {physical: 1}
    models: 4
    charge: green
  - slug: false-light
    name: {en: False Light, fr: Porte-fanal}
    icon: hooded-figure
    description:
      en: Shows travellers the way. Not the right one.
      fr: Il montre le chemin aux voyageurs. Pas le bon.
    faction: wreckers
    cost: 70
    health: 5
    attributes: {strength: 4, perception: 5, endurance: 5, charisma: 5, intelligence: 4, agility: 6, luck: 2}
    skills: {melee: agility, pistol: agility, rifle: perception, thrown: agility}
    armor: {physical: 1, energy: 2}
    effects:
      - {do: die, die: green, by: 1, weapons: [pistol, rifle], reach: aura}
  - slug: hull-breaker
    name: {en: Hull Breaker, fr: Brise-coque}
    icon: brute
    description:
      en: Opens a freighter as others open an oyster.
      fr: Il ouvre un cargo comme d’autres une huître.
    faction: wreckers
    cost: 85
    health: 7
    attributes: {strength: 7, perception: 4, endurance: 7, charisma: 2, intelligence: 2, agility: 4, luck: 1}
    skills: {melee: strength, pistol: perception, heavy: endurance, thrown: strength}
    armor: {physical: 2, energy: 1}
    models: 2
  - slug: widow-shoal
    name: {en: Widow Shoal, fr: La Veuve Récif}
    icon: witch-face
    description:
      en: Married five captains, and kept the cargoes.
      fr: Elle a épousé cinq capitaines et gardé les cargaisons.
    faction: wreckers
    cost: 115
    health: 6
    attributes: {strength: 5, perception: 6, endurance: 5, charisma: 7, intelligence: 5, agility: 7, luck: 4}
    skills: {melee: agility, pistol: agility, rifle: perception, thrown: agility}
    armor: {physical: 2, energy: 1, radiation: 1}
    unique: true
    handler: true
    presence: red
    charge: green
  - slug: salt-raker
    name: {en: Salt Raker, fr: Saunier}
    icon: farmer
    description:
      en: Business has never been so good, nor prices so low.
      fr: Jamais la récolte n’a été si belle, ni les cours si bas.
    cost: 45
    health: 5
    attributes: {strength: 4, perception: 4, endurance: 5, charisma: 3, intelligence: 4, agility: 4, luck: 2}
    skills: {melee: strength, pistol: perception, rifle: perception, thrown: strength}
    armor: {radiation: 1}
    models: 4
  - slug: dry-diver
    name: {en: Dry Diver, fr: Plongeur à sec}
    icon: diving-helmet
    description:
      en: Goes down to the deepest wrecks, on foot.
      fr: Il descend jusqu’aux épaves les plus profondes, à pied.
    cost: 80
    health: 6
    attributes: {strength: 6, perception: 6, endurance: 6, charisma: 4, intelligence: 5, agility: 5, luck: 3}
    skills: {melee: strength, pistol: perception, rifle: perception, heavy: endurance, thrown: strength}
    armor: {physical: 1, energy: 1, radiation: 2}
  - slug: dowser
    name: {en: Dowser, fr: Sourcière}
    icon: cowled
    description:
      en: She holds the rod. The dog finds the water.
      fr: Elle tient la baguette, mais c’est le chien qui trouve l’eau.
    cost: 70
    health: 5
    attributes: {strength: 4, perception: 6, endurance: 4, charisma: 5, intelligence: 5, agility: 5, luck: 3}
    skills: {melee: agility, pistol: perception, rifle: perception, thrown: agility}
    armor: {physical: 1, radiation: 1}
    handler: true
    presence: green
    awareness: blue
  - slug: ships-dog
    name: {en: Ship’s Dog, fr: Chien de bord}
    icon: sitting-dog
    description:
      en: Bred for rescue at sea, and short of work.
      fr: Dressé au sauvetage en mer, il cherche à se reconvertir.
    cost: 50
    health: 5
    attributes: {strength: 6, perception: 6, endurance: 5, charisma: 4, intelligence: 2, agility: 6, luck: 2}
    skills: {melee: strength}
    armor: {physical: 1}
    kind: dog
    move: red
    charge: green
    weapons: [jaws]
  - slug: sand-lurcher
    name: {en: Sand Lurcher, fr: Lévrier des sables}
    icon: hound
    description:
      en: First a cloud of salt, then teeth.
      fr: D’abord un nuage de sel, ensuite les dents.
    cost: 45
    health: 4
    attributes: {strength: 4, perception: 7, endurance: 4, charisma: 2, intelligence: 2, agility: 6, luck: 2}
    skills: {melee: agility}
    kind: dog
    models: 2
    move: green
    charge: blue
    weapons: [jaws]
  - slug: deck-swabber
    name: {en: Deck Swabber, fr: Lave-pont}
    icon: vintage-robot
    description:
      en: Has the whole sea bed to scrub, and resents footprints.
      fr: Il a tout le fond de la mer à briquer et ne pardonne pas les traces de pas.
    cost: 65
    health: 5
    attributes: {strength: 5, perception: 5, endurance: 5, charisma: 1, intelligence: 3, agility: 4, luck: 1}
    skills: {melee: strength, pistol: perception}
    armor: {physical: 2, energy: 1, radiation: 4}
    kind: robot
    weapons: [steam-nozzle]
  - slug: dinghy-crab
    name: {en: Dinghy Crab, fr: Bernard-canot}
    icon: crab
    description:
      en: A hermit crab that outgrew shells and moved into a lifeboat.
      fr: Un bernard-l’ermite à l’étroit, qui a emménagé dans un canot de sauvetage.
    cost: 125
    health: 9
    attributes: {strength: 7, perception: 4, endurance: 8, charisma: 1, intelligence: 1, agility: 3, luck: 1}
    skills: {melee: strength}
    armor: {physical: 4, energy: 1, radiation: 3}
    strong_armor: {physical: 1}
    kind: creature
    move: orange
    charge: yellow
    weapons: [great-pincer]
    effects:
      - {do: immune, to: poisoned}
  - slug: dune-weever
    name: {en: Dune Weever, fr: Vive des dunes}
    icon: piranha
    description:
      en: It never noticed the sea leave. Watch your step.
      fr: Elle n’a pas remarqué le départ de la mer. Gare où vous marchez.
    cost: 55
    health: 4
    attributes: {strength: 4, perception: 5, endurance: 4, charisma: 1, intelligence: 1, agility: 6, luck: 1}
    skills: {melee: agility}
    armor: {radiation: 2}
    kind: creature
    models: 3
    charge: green
    weapons: [venom-spine]
    effects:
      - {do: immune, to: poisoned}
  - slug: watch-buoy
    name: {en: Watch Buoy, fr: Bouée de garde}
    icon: buoy
    description:
      en: Still marks the channel, and now enforces it.
      fr: Elle signale toujours le chenal, et le fait désormais respecter.
    cost: 60
    health: 4
    attributes: {perception: 6, endurance: 4}
    skills: {rifle: perception}
    armor: {physical: 2, energy: 2, radiation: 4}
    kind: turret
    reactions: 2
    weapons: [rivet-repeater]
  - slug: stranded-beacon
    name: {en: Stranded Beacon, fr: Balise échouée}
    icon: lighthouse
    description:
      en: Three flashes every ten seconds. Do not be there for the third.
      fr: Trois éclats toutes les dix secondes. Mieux vaut ne pas attendre le troisième.
    cost: 90
    health: 6
    attributes: {perception: 7, endurance: 6}
    skills: {rifle: perception}
    armor: {physical: 3, energy: 3, radiation: 4}
    kind: turret
    reactions: 3
    awareness: blue
    weapons: [lens-rifle]

weapons:
  - slug: oyster-knife
    name: {en: Oyster Knife, fr: Couteau à huîtres}
    icon: bowie-knife
    cost: 6
    skill: melee
    damage: 1
    damage_type: physical
    short: {dice: {green: 1, yellow: 1}}
    critical: {meter: 2, damage: 2, dice: {yellow: 2}}
  - slug: boathook
    name: {en: Boathook, fr: Gaffe}
    icon: spear-hook
    cost: 10
    skill: melee
    damage: 2
    damage_type: physical
    short: {dice: {blue: 1}}
    specials: [{do: condition, condition: injured_leg, stars: 1}]
  - slug: boarding-axe
    name: {en: Boarding Axe, fr: Hache d’abordage}
    icon: battle-axe
    cost: 16
    skill: melee
    damage: 2
    damage_type: physical
    short: {dice: {black: 1, blue: 1}}
    specials: [{do: condition, condition: injured_arm, stars: 1}]
    critical: {meter: 3, damage: 3, dice: {black: 2}}
  - slug: kedge-anchor
    name: {en: Kedge Anchor, fr: Ancre à jet}
    icon: anchor
    cost: 26
    skill: melee
    damage: 3
    damage_type: physical
    short: {dice: {black: 1, blue: 1}}
    specials: [{do: condition, condition: stunned, bottles: 2}]
  - slug: cutting-torch
    name: {en: Cutting Torch, fr: Chalumeau}
    icon: small-fire
    cost: 20
    skill: melee
    damage: 2
    damage_type: energy
    short: {dice: {yellow: 1, blue: 1}}
    specials:
      - {do: ignore_armor, blasts: 1}
      - {do: condition, condition: on_fire, bottles: 2}
  - slug: the-clapper
    name: {en: The Clapper, fr: Le Battant}
    icon: ringing-bell
    description:
      en: Taken from the bell of a drowned cathedral. Whatever it strikes still rings.
      fr: Il vient du bourdon d’une cathédrale engloutie, et sonne encore tout ce qu’il touche.
    cost: 38
    skill: melee
    damage: 3
    damage_type: physical
    short: {dice: {black: 2, blue: 1}}
    unique: true
    critical: {meter: 3, damage: 3, dice: {black: 3}, specials: [{do: condition, condition: stunned}]}
  - slug: jaws
    name: {en: Jaws, fr: Crocs}
    icon: fangs
    cost: 14
    skill: melee
    damage: 2
    damage_type: physical
    natural: true
    short: {dice: {blue: 1}}
    specials: [{do: condition, condition: slow, bottles: 1}]
    critical: {meter: 2, damage: 3, dice: {black: 1}}
  - slug: venom-spine
    name: {en: Venom Spine, fr: Épine venimeuse}
    icon: scorpion
    cost: 14
    skill: melee
    damage: 1
    damage_type: physical
    natural: true
    short: {dice: {yellow: 1, blue: 1}}
    specials: [{do: condition, condition: poisoned, bottles: 1}]
  - slug: great-pincer
    name: {en: Great Pincer, fr: Grosse pince}
    icon: crab-claw
    cost: 26
    skill: melee
    damage: 3
    damage_type: physical
    natural: true
    short: {dice: {yellow: 1, blue: 1}}
    specials: [{do: condition, condition: injured_leg, bottles: 2}]
  - slug: loading-claw
    name: {en: Loading Claw, fr: Grappin de manutention}
    icon: robot-grab
    cost: 16
    skill: melee
    damage: 2
    damage_type: physical
    natural: true
    short: {dice: {black: 1, yellow: 1}}
  - slug: pursers-revolver
    name: {en: Purser’s Revolver, fr: Revolver de commissaire}
    icon: revolver
    cost: 12
    skill: pistol
    damage: 2
    damage_type: physical
    short: {range: red, dice: {green: 1}}
    long: {range: red}
    critical: {meter: 3, damage: 3, dice: {black: 1, green: 1}}
  - slug: distress-pistol
    name: {en: Distress Pistol, fr: Pistolet de détresse}
    icon: firework-rocket
    cost: 12
    skill: pistol
    damage: 1
    damage_type: energy
    short: {range: red, dice: {blue: 2}}
    long: {range: red, dice: {blue: 1}}
    specials: [{do: condition, condition: on_fire, bottles: 2}]
  - slug: urchin-darter
    name: {en: Urchin Darter, fr: Lance-oursins}
    icon: sea-urchin
    cost: 12
    skill: pistol
    damage: 1
    damage_type: physical
    short: {range: red, dice: {green: 1, blue: 1}}
    long: {range: yellow, dice: {blue: 1}}
    specials: [{do: condition, condition: poisoned, bottles: 1}]
  - slug: ticket-punch
    name: {en: Ticket Punch, fr: Poinçonneuse}
    icon: pistol-gun
    cost: 18
    skill: pistol
    damage: 1
    damage_type: physical
    short: {range: red, dice: {black: 1, yellow: 1}}
    long: {range: yellow, dice: {yellow: 1}}
    shots: 2
  - slug: steam-nozzle
    name: {en: Steam Nozzle, fr: Buse à vapeur}
    icon: steam-blast
    cost: 12
    skill: pistol
    damage: 2
    damage_type: energy
    natural: true
    short: {range: yellow, dice: {black: 1}}
  - slug: return-to-sender
    name: {en: Return to Sender, fr: Retour à l’envoyeur}
    icon: boomerang
    description:
      en: Six chambers, postage paid.
      fr: Six coups, port payé.
    cost: 32
    skill: pistol
    damage: 2
    damage_type: physical
    short: {range: green, dice: {black: 1, green: 1, blue: 1}}
    long: {range: red, dice: {green: 1}}
    unique: true
    specials: [{do: damage, by: 2, stars: 1}]
    critical: {meter: 2, damage: 3, dice: {black: 1, yellow: 1}}
  - slug: gull-gun
    name: {en: Gull Gun, fr: Fusil à mouettes}
    icon: musket
    cost: 14
    skill: rifle
    damage: 2
    damage_type: physical
    short: {range: blue, dice: {green: 1}}
    long: {range: blue}
  - slug: customs-carbine
    name: {en: Customs Carbine, fr: Carabine des douanes}
    icon: winchester-rifle
    cost: 22
    skill: rifle
    damage: 2
    damage_type: physical
    short: {range: blue, dice: {black: 1, yellow: 1}}
    long: {range: blue, dice: {yellow: 1}}
    critical: {meter: 3, damage: 3, dice: {black: 2, yellow: 1}}
  - slug: shingle-blunderbuss
    name: {en: Shingle Blunderbuss, fr: Tromblon à galets}
    icon: blunderbuss
    cost: 20
    skill: rifle
    damage: 2
    damage_type: physical
    short: {range: yellow, dice: {black: 2, blue: 1}}
    long: {range: yellow, dice: {blue: 1}}
    specials: [{do: damage, by: 1, bottles: 1}]
  - slug: rivet-repeater
    name: {en: Rivet Repeater, fr: Riveteuse à répétition}
    icon: thompson-m1
    cost: 28
    skill: rifle
    damage: 1
    damage_type: physical
    short: {range: green, dice: {black: 1, green: 1}}
    long: {range: green, dice: {black: 1}}
    shots: 3
    critical: {meter: 4, damage: 3, dice: {black: 2}}
  - slug: horizon-rifle
    name: {en: Horizon Rifle, fr: Fusil d’horizon}
    icon: lee-enfield
    cost: 32
    skill: rifle
    damage: 2
    damage_type: physical
    short: {range: black, dice: {yellow: 1}}
    long: {range: black, dice: {black: 1, green: 2}}
    critical: {meter: 3, damage: 3, dice: {black: 1, blue: 2}, specials: [{do: ignore_armor, stars: 1}]}
  - slug: lens-rifle
    name: {en: Lens Rifle, fr: Fusil à lentille}
    icon: laser-gun
    cost: 24
    skill: rifle
    damage: 2
    damage_type: energy
    short: {range: blue, dice: {green: 1, yellow: 1}}
    long: {range: black, dice: {green: 1}}
    critical: {meter: 4, damage: 3, dice: {black: 1, yellow: 2}}
  - slug: rime-sprayer
    name: {en: Rime Sprayer, fr: Givreuse}
    icon: ice-bolt
    cost: 22
    skill: rifle
    damage: 2
    damage_type: energy
    short: {range: red, dice: {blue: 2}}
    long: {range: yellow, dice: {blue: 1}}
    specials: [{do: condition, condition: frozen, bottles: 2}]
  - slug: glow-caster
    name: {en: Glow Caster, fr: Lance-lueur}
    icon: ray-gun
    cost: 26
    skill: rifle
    damage: 2
    damage_type: radiation
    short: {range: red, dice: {black: 1, blue: 1}}
    long: {range: red, dice: {blue: 1}}
    specials: [{do: armor_reduction, by: 2, bottles: 1}]
    critical: {meter: 3, damage: 3, damage_type: energy, dice: {black: 2}}
  - slug: whaling-cannon
    name: {en: Whaling Cannon, fr: Canon baleinier}
    icon: cannon
    cost: 40
    skill: heavy
    damage: 3
    damage_type: physical
    short: {range: blue, dice: {black: 2, yellow: 2}}
    long: {range: blue, dice: {black: 1, yellow: 1}}
    slow: true
    specials: [{do: condition, condition: slow}]
    critical: {meter: 3, damage: 3, dice: {black: 3, yellow: 2}}
  - slug: chain-winder
    name: {en: Chain Winder, fr: Dévideuse}
    icon: minigun
    cost: 46
    skill: heavy
    damage: 1
    damage_type: physical
    short: {range: blue, dice: {black: 1, green: 1}}
    long: {range: blue, dice: {black: 1}}
    shots: 5
    slow: true
  - slug: tar-pump
    name: {en: Tar Pump, fr: Pompe à goudron}
    icon: flamethrower
    cost: 36
    skill: heavy
    damage: 2
    damage_type: energy
    short: {range: red, dice: {black: 1, blue: 2}}
    slow: true
    area: orange
    specials: [{do: condition, condition: on_fire, bottles: 1}]
  - slug: harbor-mortar
    name: {en: Harbor Mortar, fr: Mortier de rade}
    icon: mortar
    cost: 46
    skill: heavy
    damage: 3
    damage_type: physical
    short: {range: black, dice: {black: 1}}
    long: {range: black}
    slow: true
    area: yellow
    scatter: 6
  - slug: eel-battery
    name: {en: Eel Battery, fr: Batterie d’anguilles}
    icon: tesla-coil
    description:
      en: Stir the tank before each shot.
      fr: Bien remuer le bocal avant chaque tir.
    cost: 30
    skill: heavy
    damage: 3
    damage_type: energy
    short: {range: green, dice: {black: 2, yellow: 1, blue: 1}}
    long: {range: red, dice: {black: 1, blue: 1}}
    primed: 2
    specials: [{do: condition, condition: stunned, bottles: 1}]
  - slug: great-foghorn
    name: {en: The Great Foghorn, fr: La Grande Corne de brume}
    icon: megaphone
    description:
      en: It takes a long breath.
      fr: Il lui faut le temps de prendre son souffle.
    cost: 48
    skill: heavy
    damage: 3
    damage_type: physical
    short: {range: green, dice: {black: 2, green: 1, blue: 1}}
    unique: true
    primed: 3
    area: yellow
    specials: [{do: ignore_armor, blasts: 1}, {do: condition, condition: stunned, bottles: 1}]
  - slug: powder-float
    name: {en: Powder Float, fr: Flotteur à poudre}
    icon: unlit-bomb
    cost: 14
    skill: thrown
    damage: 2
    damage_type: physical
    short: {range: red, dice: {black: 1}}
    long: {range: yellow}
    area: orange
    scatter: 4
  - slug: bottled-message
    name: {en: Bottled Message, fr: Bouteille à la mer}
    icon: molotov
    cost: 14
    skill: thrown
    damage: 1
    damage_type: energy
    short: {range: red, dice: {blue: 2}}
    long: {range: yellow, dice: {blue: 1}}
    area: orange
    scatter: 4
    specials: [{do: condition, condition: on_fire, bottles: 1}]
  - slug: weighted-net
    name: {en: Weighted Net, fr: Épervier plombé}
    icon: fishing-net
    cost: 8
    skill: thrown
    damage: 1
    damage_type: physical
    short: {range: yellow, dice: {green: 1}}
    specials: [{do: condition, condition: slow}]
  - slug: horned-mine
    name: {en: Horned Mine, fr: Mine à cornes}
    icon: land-mine
    cost: 18
    skill: thrown
    damage: 3
    damage_type: physical
    short: {range: yellow, dice: {black: 1, blue: 1}}
    mine: true
    specials: [{do: condition, condition: injured_leg, stars: 1}]
  - slug: cold-snap
    name: {en: Cold Snap, fr: Coup de froid}
    icon: frozen-block
    cost: 12
    skill: thrown
    damage: 2
    damage_type: energy
    short: {range: orange, dice: {blue: 2}}
    mine: true
    specials: [{do: condition, condition: frozen, bottles: 1}]

armors:
  - slug: oilskins
    name: {en: Oilskins, fr: Ciré}
    icon: pirate-coat
    cost: 8
    armor: {physical: 1, energy: 1, radiation: 2}
  - slug: cork-jacket
    name: {en: Cork Jacket, fr: Gilet de liège}
    icon: life-jacket
    cost: 12
    armor: {physical: 2, energy: 1}
  - slug: stokers-apron
    name: {en: Stoker’s Apron, fr: Tablier de soutier}
    icon: leather-armor
    cost: 16
    armor: {physical: 1, energy: 3, radiation: 1}
    effects: [{do: immune, to: on_fire}]
  - slug: crab-shell
    name: {en: Crab Shell, fr: Carapace de crabe}
    icon: turtle-shell
    cost: 22
    armor: {physical: 3, energy: 1, radiation: 1}
  - slug: hull-plate
    name: {en: Hull Plate, fr: Tôle de coque}
    icon: breastplate
    cost: 34
    armor: {physical: 3, energy: 2, radiation: 1}
    strong_armor: {physical: 1}
    effects: [{do: attribute, attribute: agility, by: -1}]

power_armors:
  - slug: sponge-diver
    name: {en: Sponge Diver’s Rig, fr: Scaphandre de pêcheur d’éponges}
    icon: diving-helmet
    description:
      en: Canvas, pistons and optimism.
      fr: De la toile, des pistons et beaucoup d’optimisme.
    cost: 55
    endurance: 3
    armor: {physical: 3, energy: 2, radiation: 2}
    strong_armor: {physical: 1}
    effects: [{do: attribute, attribute: strength, by: 1}]
  - slug: brass-lobster
    name: {en: Brass Lobster, fr: Homard de laiton}
    icon: shrimp
    description:
      en: However dented, it always lands on its lead boots.
      fr: Même cabossé, il retombe toujours sur ses semelles de plomb.
    cost: 80
    endurance: 4
    armor: {physical: 3, energy: 3, radiation: 3}
    strong_armor: {physical: 1, energy: 1}
    effects:
      - {do: attribute, attribute: strength, by: 2}
      - {do: immune, to: falls}
    degraded:
      armor: {physical: 3, energy: 2, radiation: 2}
      effects: [{do: immune, to: falls}]
  - slug: thousand-fathoms
    name: {en: Thousand Fathoms, fr: Mille-Brasses}
    icon: battle-mech
    description:
      en: Made to bear the weight of an ocean, it finds gunfire restful.
      fr: Fait pour porter le poids d’un océan, il trouve les fusillades reposantes.
    cost: 115
    endurance: 6
    armor: {physical: 4, energy: 3, radiation: 4}
    strong_armor: {physical: 1, energy: 1, radiation: 1}
    effects:
      - {do: attribute, attribute: strength, by: 2}
      - {do: action_points, by: 1}
      - {do: immune, to: falls}
    degraded:
      armor: {physical: 3, energy: 2, radiation: 3}
      effects:
        - {do: attribute, attribute: strength, by: 1}
        - {do: immune, to: falls}

mods:
  - slug: sextant-sight
    name: {en: Sextant Sight, fr: Lunette de sextant}
    icon: sextant
    cost: 8
    fits: [pistol, rifle]
    effects: [{do: die, die: green, by: 1}]
  - slug: double-charge
    name: {en: Double Charge, fr: Double charge}
    icon: bullets
    cost: 18
    fits: [pistol, rifle]
    effects: [{do: damage, by: 1}]
  - slug: narwhal-tip
    name: {en: Narwhal Tip, fr: Pointe de narval}
    icon: harpoon-trident
    cost: 7
    fits: [melee, heavy]
    effects: [{do: die, die: yellow, by: 1}]
  - slug: jellyfish-glaze
    name: {en: Jellyfish Glaze, fr: Enduit de méduse}
    icon: jellyfish
    cost: 10
    fits: [melee, thrown]
    effects: [{do: die, die: blue, by: 1}]
    specials: [{do: condition, condition: poisoned, bottles: 1}]
  - slug: sounding-leads
    name: {en: Sounding-Lead Lining, fr: Doublure en plombs de sonde}
    icon: weight
    cost: 6
    fits: [armor, power_armor]
    effects: [{do: armor, by: 2, against: radiation}]
  - slug: rope-fenders
    name: {en: Rope Fenders, fr: Pare-battage}
    icon: rope-coil
    cost: 10
    fits: armor
    effects: [{do: armor, by: 1, against: physical}]
  - slug: barnacle-crust
    name: {en: Barnacle Crust, fr: Croûte de balanes}
    icon: spiked-shell
    cost: 24
    fits: power_armor
    effects: [{do: strong_armor, by: 1, against: physical}]

items:
  - slug: kelp-poultice
    name: {en: Kelp Poultice, fr: Cataplasme de varech}
    icon: herbs-bundle
    cost: 12
    heals: 3
    cures: [injured_arm, injured_leg]
    only_for: [person, dog, creature]
  - slug: caulking-kit
    name: {en: Caulking Kit, fr: Trousse de calfat}
    icon: spanner
    cost: 12
    heals: 3
    cures: [injured_arm, injured_leg]
    only_for: [robot, turret]
  - slug: vinegar-flask
    name: {en: Vinegar Flask, fr: Fiole de vinaigre}
    icon: square-bottle
    cost: 5
    cures: poisoned
  - slug: hot-grog
    name: {en: Hot Grog, fr: Grog brûlant}
    icon: beer-stein
    cost: 6
    heals: 1
    cures: [frozen, slow, stunned]
    only_for: person
  - slug: sand-bucket
    name: {en: Sand Bucket, fr: Seau de sable}
    icon: empty-metal-bucket
    cost: 3
    cures: on_fire
  - slug: mermaid-medal
    name: {en: Mermaid Medal, fr: Médaille de sirène}
    icon: medal
    cost: 8
    effects: [{do: luck, by: 1}]
  - slug: spyglass
    name: {en: Spyglass, fr: Longue-vue}
    icon: spyglass
    cost: 12
    effects: [{do: attribute, attribute: perception, by: 1}]
  - slug: canned-fog
    name: {en: Canned Fog, fr: Brume en conserve}
    icon: fog
    description:
      en: Once a game, spend an action to open it. Until the round ends, all within 4″ of that spot are in cover.
      fr: >-
        Une fois par partie, dépensez une action pour l’ouvrir. Jusqu’à la fin du tour, toute figurine à 4″ ou moins de
        ce point est à couvert.
    cost: 8
    unmodelled: true

leaders:
  - slug: shanty-caller
    name: {en: Shanty Caller, fr: Meneur de chant}
    icon: sing
    description:
      en: Everyone strikes on the chorus.
      fr: Tout le monde frappe au refrain.
    faction: haulers
    cost: 25
    effects: [{do: die, die: black, by: 1, weapons: melee, reach: aura}]
  - slug: keeper-of-the-timetable
    name: {en: Keeper of the Timetable, fr: Gardien de l’horaire}
    icon: stopwatch
    description:
      en: An ambush is no excuse for being late.
      fr: Une embuscade n’excuse pas un retard.
    faction: last-post
    cost: 30
    effects:
      - {do: attribute, attribute: agility, by: 1, reach: faction}
      - {do: action_points, by: 1}
  - slug: cool-head
    name: {en: Cool Head, fr: Tête froide}
    icon: brain
    description:
      en: Panic is a waste of heat.
      fr: La panique n’est qu’un gaspillage de chaleur.
    faction: icehouse
    cost: 30
    effects: [{do: die, die: yellow, by: 1, weapons: [rifle, heavy], reach: faction}]
  - slug: first-to-the-wreck
    name: {en: First to the Wreck, fr: Premier sur l’épave}
    icon: treasure-map
    description:
      en: Shares are equal, starting with the largest.
      fr: Les parts sont égales, à commencer par la plus grosse.
    faction: wreckers
    cost: 25
    effects:
      - {do: damage, by: 1, weapons: melee}
      - {do: criticals, reach: aura}
  - slug: old-salt
    name: {en: Old Salt, fr: Vieux loup de mer}
    icon: captain-hat-profile
    description:
      en: Remembers the sea, and has been hard to impress ever since.
      fr: Il a connu la mer, et plus rien ne l’impressionne.
    cost: 15
    effects:
      - {do: health, by: 1}
      - {do: immune, to: stunned}
  - slug: born-on-a-spring-tide
    name: {en: Born on a Spring Tide, fr: Enfant des grandes marées}
    icon: big-wave
    description:
      en: Such luck that some of it rubs off.
      fr: Une telle chance qu’elle déteint sur les autres.
    cost: 25
    effects: [{do: luck, by: 1, reach: faction}]
  - slug: breakwater
    name: {en: Breakwater, fr: Brise-lames}
    icon: brick-wall
    description:
      en: It is always calmer just behind.
      fr: Il fait toujours plus calme juste derrière.
    cost: 25
    effects: [{do: armor, by: 1, against: [physical, energy], reach: aura}]
  - slug: gunners-eye
    name: {en: Gunner’s Eye, fr: Œil de canonnier}
    icon: eye-target
    description:
      en: Still allows for the swell, and still hits.
      fr: Il compense encore la houle, et touche quand même.
    cost: 10
    effects: [{do: die, die: black, by: 1, weapons: rifle}]
