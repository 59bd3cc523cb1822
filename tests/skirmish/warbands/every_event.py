"""A game on `frontier` as a release has stored it, with every kind of event. Add to it, and change nothing."""

TEXT = (
    '{"budget": 2000, "format": 1, "name": "Équipage", "pack": "frontier", "units": ['
    '{"heroic": true, "leader": "shanty-caller", "power_armor": "brass-lobster", "suit_mod": "barnacle-crust", '
    '"unit": "bosun", "weapons": [{"card": "boarding-axe", "mod": "narwhal-tip"}]}, '
    '{"heroic": true, "nickname": "Œil-de-mer", "unit": "harpooner", '
    '"weapons": [{"card": "whaling-cannon"}, {"card": "eel-battery"}, {"card": "horned-mine"}]}, '
    '{"unit": "ships-dog"}, '
    '{"armor": "cork-jacket", "armor_mod": "rope-fenders", "items": ["kelp-poultice"], "unit": "dowser"}, '
    '{"unit": "watch-buoy", "weapons": [{"card": "gull-gun"}]}, '
    '{"models": 2, "unit": "rope-hand"}]}'
)
EVENTS = [
    ["aura", 2, 0, 1],
    ["activate", 1, 0, 0],
    ["critical_face", 1, 0, 0],
    ["tokens", 1, 1, 1],
    ["lay", 1, 2, 0],
    ["finish", 1, 0, 0],
    ["gain", 3, "on_fire", 0],
    ["activate", 3, 0, 0],
    ["flip", 3, 0, 1],
    ["damage", 2, 0, 4],
    ["use", 3, 0, 2],
    ["explode", 1, 2, 0],
    ["round", 0, 0, 0],
    ["miss", 4, 1, 0],
    ["reactions", 4, 0, -1],
    ["meter", 1, 0, 1],
    ["activate", 1, 0, 0],
    ["critical", 1, 0, 0],
    ["damage", 0, 0, 5],
    ["repair", 0, 0, 1],
    ["luck", 0, 0, -1],
    ["gain", 2, "poisoned", 0],
    ["gain", 1, "frozen", 0],
    ["lose", 1, "frozen", 0],
    ["damage", 1, 0, 3],
    ["heal", 1, 0, 1],
    ["damage", 6, 0, 5],
    ["activate", 0, 0, 0],
    ["hit", 0, 0, 0],
]
