"""How many times a skill may be used."""

MAX_USES = 64
# A skill whose uses are not given is counted this far: a count needs an end, even against a foe that never falls.
UNLIMITED_USES = 200
