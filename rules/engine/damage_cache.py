"""The damage of recent strikes. States mostly differ in HP and uses alone, and then share their damage."""

from rules.engine.matchup import EffectTable, SkillUse
from rules.engine.state import SideState, State

_Inputs = tuple[int, int, EffectTable, str]


class CachedStrike:
    """A strike's damage, with all that it depends on. It holds for one run, in which the heroes' stats are fixed."""

    def __init__(self, before: State, use: SkillUse) -> None:
        self._use = use
        self._first, self._second = _inputs(before.first), _inputs(before.second)
        self._volatile_conditions = _volatile_conditions(before, use)
        self.damage = 0

    def applies_to(self, state: State, use: SkillUse) -> bool:
        return (
            use is self._use
            and use.power_scales_with is None
            and _is_alike(state.first, self._first)
            and _is_alike(state.second, self._second)
            and _volatile_conditions(state, use) == self._volatile_conditions
        )


def _inputs(side: SideState) -> _Inputs:
    return side.stages, side.spent, side.effects, side.status


def _is_alike(side: SideState, inputs: _Inputs) -> bool:
    stages, spent, effects, status = inputs
    return side.stages == stages and side.spent == spent and side.effects is effects and side.status == status


def _volatile_conditions(state: State, use: SkillUse) -> int:
    """A bit for each modifier whose conditions read HP or the foe's action, set if they hold."""
    return _add_bits(
        state, use.effects, _add_bits(state, state.first.effects, _add_bits(state, state.second.effects, 0))
    )


def _add_bits(state: State, table: EffectTable, bits: int) -> int:
    for effect in table.volatile_modifiers:
        bits = bits << 1 | (1 if effect.fits_state(state) else 0)
    return bits
