# Sample teams for the `starter` pack. Each member names a hero and one of its sets. Links hold the codes.
- code: sample_balance
  name: {en: All-Rounders, fr: Les Polyvalents}
  plan:
    en: "Balance: a wall, hazards, a way to clear them, and fast heroes to finish."
    fr: "Équilibre : un mur, des pièges, de quoi les retirer, et des héros rapides pour conclure."
  members:
    - {hero: taupin, set: trap-layer}
    - {hero: falot, set: tank}
    - {hero: salicorne, set: mine-clearer}
    - {hero: lampyre, set: opening-blow}
    - {hero: noroit, set: revenge-killer}
    - {hero: tisonne, set: set-up}
- code: sample_speed
  name: {en: First Strike, fr: Coup d’avance}
  plan:
    en: "Speed: move first, hit hard, and never stop to heal."
    fr: "Vitesse : agir en premier, frapper fort, et ne jamais s’arrêter pour se soigner."
  members:
    - {hero: lampyre, set: opening-blow}
    - {hero: noroit, set: revenge-killer}
    - {hero: rature, set: sprinter}
    - {hero: girouette, set: wallbreaker}
    - {hero: gerfaut, set: sweeper}
    - {hero: tisonne, set: sprinter}
- code: sample_hazards
  name: {en: Mind the Step, fr: Gare à la marche}
  plan:
    en: "Hazards: lay them early, then finish off each foe that comes in hurt."
    fr: "Pièges : les poser tôt, puis achever chaque adversaire qui entre blessé."
  members:
    - {hero: taupin, set: trap-layer}
    - {hero: niveole, set: trap-layer}
    - {hero: salpetre, set: trap-layer}
    - {hero: lampyre, set: opening-blow}
    - {hero: rature, set: sprinter}
    - {hero: salicorne, set: wallbreaker}
- code: sample_setup
  name: {en: Slow Fuse, fr: Mèche lente}
  plan:
    en: "Set-up: soften the foes, boost one hero on a quiet turn, and sweep."
    fr: "Préparation : entamer l’adversaire, renforcer un héros pendant un tour calme, puis tout balayer."
  members:
    - {hero: taupin, set: trap-layer}
    - {hero: vigie, set: set-up}
    - {hero: tisonne, set: set-up}
    - {hero: ressac, set: set-up}
    - {hero: chardon, set: set-up}
    - {hero: lampyre, set: opening-blow}
- code: sample_walls
  name: {en: The Long Siege, fr: Le Long Siège}
  plan:
    en: "Walls: take each blow with the right hero, heal, and outlast the foe."
    fr: "Murs : encaisser chaque coup avec le bon héros, se soigner, et user l’adversaire."
  members:
    - {hero: falot, set: tank}
    - {hero: ressac, set: tank}
    - {hero: sonnaille, set: endurance}
    - {hero: bourdon, set: opening-blow}
    - {hero: taupin, set: trap-layer}
    - {hero: salicorne, set: wallbreaker}
- code: sample_pivots
  name: {en: Revolving Door, fr: Chassé-croisé}
  plan:
    en: "Pivots: strike and switch out, to bring a heavy hitter in safely."
    fr: "Pivots : frapper puis se retirer, pour faire entrer un cogneur sans risque."
  members:
    - {hero: noroit, set: pivot}
    - {hero: rature, set: pivot}
    - {hero: jusant, set: pivot}
    - {hero: escarbille, set: mine-clearer}
    - {hero: aubepine, set: wallbreaker}
    - {hero: grondin, set: wallbreaker}
