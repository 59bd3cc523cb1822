"""The game's fixed words and figures."""

from typing import Final, Literal, get_args

Stat = Literal["hp", "attack", "defense", "sp_attack", "sp_defense", "speed"]
StagedStat = Literal["attack", "defense", "sp_attack", "sp_defense", "speed"]
Ailment = Literal["poison", "burn"]
Status = Literal["none", "poison", "burn"]
Category = Literal["physical", "special", "effect"]
# What a hero is doing this turn: a skill of either sort that is still to come, having come in, or nothing more.
Action = Literal["attack", "effect", "switched", "done"]
Rounding = Literal["each_step", "once"]

STATS: tuple[Stat, ...] = get_args(Stat)
STAGED_STATS: tuple[StagedStat, ...] = get_args(StagedStat)
STATUSES: tuple[Status, ...] = get_args(Status)
CATEGORIES: tuple[Category, ...] = get_args(Category)

# For an inline hero or skill with no type: it meets no row of the chart and earns no STAB. No slug has this form.
NO_TYPE = "_none"

MAX_POINTS: Final = 61
MAX_STAT_POINTS: Final = 30
MAX_SKILLS: Final = 4
MAX_EFFECTS: Final = 8  # on one entry
MAX_USES: Final = 64
# A skill whose uses are not given is counted this far: a count needs an end, even against a foe that never falls.
UNLIMITED_USES: Final = 200
MAX_COUNTED_TURNS: Final = 64  # for a skill that is cancelled again and again
MAX_TURNS: Final = 500  # a battle is then a draw
TEAM_SIZE: Final = 6
TRAIT_UP_PERCENT, TRAIT_DOWN_PERCENT = 110, 90

MAX_STAGE: Final = 6
STAGE_PERCENT: Final = dict(enumerate((25, 28, 33, 40, 50, 67, 100, 150, 200, 250, 300, 350, 400), start=-MAX_STAGE))
BURN_ATTACK_PERCENT: Final = 50
DAMAGE_FACTOR: Final = 21
DAMAGE_DIVISOR: Final = 50
STAB_PERCENT: Final = 150
MAX_DAMAGE: Final = 1_000_000

STATUS_LOSS_PERCENT: Final[dict[Ailment, int]] = {"poison": 12, "burn": 6}
EXHAUSTION_PERCENT: Final = 25

# The two sides, as indexes. `1 - side` is the foe.
SIDES: Final = (0, 1)
# A KO count and a sequence put their attacker first.
ATTACKER: Final = 0
DEFENDER: Final = 1

# A choice is a small number: the place of a skill, SWITCH plus the place of a member, or PASS. Links hold these.
SWITCH: Final = MAX_SKILLS
PASS: Final = SWITCH + TEAM_SIZE
