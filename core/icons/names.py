"""The names of the vendored icons, by group. A stored pack may name any of them, so none may ever be removed."""

_GROUPS = {
    "masks": """
        architect-mask bandit barbute black-knight-helm brutal-helm centurion-helmet closed-barbute cowled
        crested-helmet curly-mask dwarf-face dwarf-helmet elf-helmet executioner-hood frog-mouth-helm gauls-helm
        heavy-helm hood horned-helm iron-mask light-helm ninja-head overlord-helm samurai-helmet spartan-helmet
        totem-mask tribal-mask viking-helmet visored-helm warlock-hood warlord-helmet wizard-face
    """,
    "people": """
        acrobatic archer astronaut-helmet barbarian battle-mech blacksmith bowman brodie-helmet brute
        captain-hat-profile caveman cook cultist diving-helmet djinn doctor-face ent-mouth fairy farmer female-vampire
        fencer fire-silhouette flamethrower-soldier flower-hat gas-mask ghost goblin-head golem-head grim-reaper
        hooded-assassin hooded-figure ice-golem ifrit jester-hat juggler king knight-banner mad-scientist mecha-head
        medallist meditation miner monk-face mounted-knight mummy-head nun-face ogre philosopher-bust pikeman
        pirate-captain plague-doctor-profile puppet robber robin-hood-hat robot-golem rock-golem rogue running-ninja
        scarecrow sherlock-holmes shouting spark-spirit spy strong-man sun-priest swordman swordwoman top-hat troll
        vintage-robot walking-scout western-hat wingfoot witch-face woman-elf-face
    """,
    "creatures": """
        angler-fish barn-owl bat bear-face bee boar bull butterfly cat cobra crab deer-head dinosaur-rex dolphin dove
        eagle-head eel elephant falcon-moon fox-head frog gecko gold-scarab gorilla griffin-symbol hedgehog horse-head
        hound hydra imp jellyfish lion minotaur mole octopus piranha rabbit-head rat raven salamander scorpion
        sea-dragon seagull shark-fin sheep shrimp sitting-dog slime snail snake spider-alt spiked-dragon-head squid
        turtle unicorn werewolf wolf-head
    """,
    "nature": """
        acorn berries-bowl beveled-star big-wave burning-embers cactus clay-brick crystal-growth daisy death-skull
        droplets eclipse feather flame fluffy-cloud fog frozen-block herbs-bundle ink-swirl lightning-helix lotus moon
        mountains mushroom-gills oak oak-leaf peaks poison-gas power-lightning psychic-waves radioactive raining rock
        rose sea-urchin small-fire snowflake-1 snowflake-2 sparkles sprout sun swamp thorny-vine tornado tree-roots
        vine-leaf volcano water-drop waves whirlwind windy-stripes
    """,
    "weapons": """
        axe-sword battle-axe blunderbuss boomerang bow-arrow bowie-knife broadsword bullets caltrops cannon claw-slashes
        crab-claw crossbow crossed-swords crosshair dart dynamite fangs fishing-net fist flamethrower flanged-mace
        grenade halberd harpoon-trident ice-bolt katana land-mine laser-gun lee-enfield minigun missile-launcher molotov
        mortar musket pistol-gun ray-gun revolver rifle robot-grab sawed-off-shotgun scythe sentry-gun shuriken sickle
        spear-hook spears steam-blast tesla-coil thompson-m1 unlit-bomb warhammer whip winchester-rifle wizard-staff
    """,
    "gear": """
        armor-vest belt-armor bird-mask boots breastplate cape chain-mail cloak cowboy-boot crown energy-shield gauntlet
        gem-pendant gloves kevlar-vest leather-armor life-jacket medal pirate-coat ring round-shield rubber-boot
        scale-mail shield shoulder-armor sleeveless-jacket spectacles spiked-armor spiked-shell sunglasses turtle-shell
    """,
    "objects": """
        air-balloon anchor anvil backpack bandage-roll beer-stein bellows binoculars black-book brandy-bottle
        brasero bread bugle-call buoy candle-light chisel cog compass contract dice-twenty-faces-twenty drum
        empty-metal-bucket envelope firework-rocket first-aid-kit health-potion hourglass ice-cube ice-skate key
        knapsack lantern-flame lighthouse lockpicks magnet magnifying-glass meat megaphone metal-bar notebook
        old-lantern open-book painted-pottery perfume-bottle periscope pie-slice poison-bottle post-stamp powder-bag
        prism quill-ink ringing-bell rolling-dices rope-coil round-potion sailboat scissors scroll-unfurled sextant
        shepherds-crook shiny-apple ship-wheel ship-wreck spanner speedometer spyglass square-bottle stopwatch swap-bag
        syringe tap theater-curtains time-bomb treasure-map trophy tune-pitch two-coins umbrella vial wax-seal weight
        windmill windsock wolf-trap
        calculator light-bulb papers smartphone trash-can
    """,
    "signs": """
        angry-eyes arm-sling awareness back-forth brain brick-wall broken-bone broken-heart broken-shield closed-doors
        clover crossed-chains cycle despair dodging drop dungeon-gate eye-target falling flying-flag health-increase
        hearing-disabled heart-plus hearts knocked-out-stars light-projector muscle-up night-sleep padlock palisade
        rank-3 run silence sing skull-crossed-bones snatch spiral-arrow sprint stakes-fence surprised swirl-ring
        target-arrows tired-eye trench-spade upgrade vomiting yin-yang
        cloud-download cloud-upload hazard-sign linked-rings share
    """,
}
GROUPS = {group: tuple(names.split()) for group, names in _GROUPS.items()}
NAMES = frozenset(name for names in GROUPS.values() for name in names)
