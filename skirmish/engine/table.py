"""One warband during a game. The player tells each event, and the table applies its rules.

Undoing is playing all the events but the last.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from core.faults import Fault, InvalidInput
from skirmish.engine.armor import activation_damage, is_immune
from skirmish.engine.attack import Target
from skirmish.engine.entries import Weapon
from skirmish.engine.profile import Model, Profile
from skirmish.engine.table_state import TABLE_EVENT_KINDS, Miniature, TableEvent, TableEventKind, TableNote, WeaponState
from skirmish.engine.terms import CONDITIONS, MAX_FIGURE, REPLACES
from skirmish.engine.warband import Warband
from skirmish.engine.wounds import Damage, Wounds

T = TypeVar("T")


class Table:
    def __init__(self, warband: Warband, late_flips: Iterable[TableEvent] = ()) -> None:
        """`late_flips` were answered after the model had burned again. Each takes effect when it was due."""
        self._late_flips = {(flip.who, flip.what) for flip in late_flips}
        self.warband, self.round = warband, 0
        self.miniatures = [
            Miniature(index, number, [WeaponState() for _ in squad.weapons])
            for index, squad in enumerate(warband.squads)
            for number in range(1, squad.models + 1)
        ]
        self.auras = [tuple(warband.auras_for(unit)) for unit in range(len(warband.squads))]
        self.active: int | None = None
        self.notes: list[TableNote] = []  # what the last event set off
        self._turn: int | None = None  # the unit that activated last in this round
        self._profiles: dict[tuple[int, bool, frozenset[int], bool], Profile] = {}
        self._degraded_by_unit: dict[int, bool] = {}  # the units in play, on which the cached profiles depend
        self.standing: dict[int, int] = {}  # for each unit in play, the index of its first miniature
        self._refresh()
        for who, miniature in enumerate(self.miniatures):
            miniature.luck = self.profile(who).luck
        self._start_round()
        self.notes = []
        self.skipped_events = 0

    def model(self, who: int) -> Model:
        """Return a miniature's cards, with its power armor intact or degraded as it is now."""
        miniature = self.miniatures[who]
        model = self.warband.squads[miniature.unit].model
        is_degraded = model.power_armor is not None and miniature.suit_damage >= model.power_armor.endurance
        return model._replace(is_degraded=True) if is_degraded else model

    def profile(self, who: int, near: Iterable[int] | None = None) -> Profile:
        miniature, model = self.miniatures[who], self.model(who)
        fallen = self.fallen_handlers(who) if near is None else {}
        key = (miniature.unit, model.is_degraded, frozenset(miniature.near if near is None else near), bool(fallen))
        if key not in self._profiles:
            standing = {unit: self.model(first) for unit, first in self.standing.items()} | {miniature.unit: model}
            self._profiles[key] = self.warband.profile(miniature.unit, key[2], standing | fallen)
        return self._profiles[key]

    def fallen_handlers(self, who: int) -> dict[int, Model]:
        """Return a dog's removed handlers, by unit. They keep it heroic until its next activation, and no more."""
        gone = self.miniatures[who].near - self.standing.keys() if self._is_kind(who, "dog") else ()
        models = {unit: self.warband.squads[unit].model for unit in gone}
        return {
            unit: Model(model.unit.model_copy(update={"effects": ()}), heroic=True)
            for unit, model in models.items()
            if model.unit.handler and model.heroic
        }

    def usable_luck(self, who: int) -> int:
        """Return the luck tokens that a model can flip. A dog keeps its own outside its handler's aura, unusable."""
        return self.miniatures[who].luck if not self._is_kind(who, "dog") or self.profile(who).is_heroic else 0

    def most_luck(self, who: int) -> int:
        """Return the luck tokens that a model would have inside every aura that could reach it."""
        return self.profile(who, self.auras[self.miniatures[who].unit]).luck

    def enter_every_aura(self) -> None:
        """Put each model inside every aura that can reach it, with the luck tokens that this gives."""
        for who, miniature in enumerate(self.miniatures):
            miniature.near, miniature.luck = set(self.auras[miniature.unit]), self.most_luck(who)

    def refusal(self, event: TableEvent) -> Fault | None:
        """Return why the rules would refuse an event now, or `None`."""
        try:
            self._step_for(event)
        except InvalidInput as error:
            return error.faults[0]
        return None

    def apply(self, event: TableEvent) -> None:
        """Apply an event, or raise `InvalidInput` and change nothing."""
        act = self._step_for(event)
        self.notes = []
        act()
        self._remove_the_fallen()

    def replay(self, event: TableEvent) -> bool:
        """Apply a stored event, and return whether it counts. A refused one is skipped, so the game always opens."""
        try:
            self.apply(event)
        except InvalidInput:
            self.notes, self.skipped_events = [], self.skipped_events + (event.do != "flip")
            return False
        return True

    def _step_for(self, event: TableEvent) -> Callable[[], None]:
        """Check an event, and return the function that applies it. Raise `InvalidInput` if it is refused."""
        do, who = event.do, event.who
        if do == "round":
            _require(event.by in (0, self.round + 1), "other_round")
            return self._start_round
        _require(do in TABLE_EVENT_KINDS and abs(event.by) <= max(MAX_FIGURE, len(self.miniatures)), "bad_event")
        miniature = _item_at(self.miniatures, who)
        if do == "flip":
            return self._flip_step(event)
        _require(not miniature.is_removed or do in ("heal", "explode"), "model_removed")
        if do in ("activate", "finish"):
            return self._turn_step(event)
        if do in ("miss", "hit", "critical_face", "critical", "lay", "explode", "meter", "tokens"):
            return self._weapon_step(event)
        if do == "use":
            return self._item_step(event)
        return self._marker_step(event)

    def _turn_step(self, event: TableEvent) -> Callable[[], None]:
        who, miniature = event.who, self.miniatures[event.who]
        if event.do == "activate":
            _require(not self._is_kind(who, "turret"), "turret_activation")
            _require(not miniature.has_activated, "already_activated")
            return lambda: self._activate(who)
        _require(self.active == who, "not_active")
        return self._finish

    def _flip_step(self, event: TableEvent) -> Callable[[], None]:
        if (event.who, event.what) in self._late_flips:
            return lambda: self._late_flips.remove((event.who, event.what))
        miniature = self.miniatures[event.who]
        burn = event.what or miniature.last_burn
        _require(burn in miniature.flips_due, "no_flip_due")

        def flip() -> None:
            miniature.flips_due.remove(int(burn))
            miniature.conditions -= {"on_fire"} if event.by else set()

        return flip

    def _marker_step(self, event: TableEvent) -> Callable[[], None]:
        do, who, what, by = event
        miniature, profile = self.miniatures[who], self.profile(who)
        if do in ("gain", "lose"):
            condition = next((name for name in CONDITIONS if name == what), None)
            if condition is None:
                raise InvalidInput([Fault("bad_event")])
            _require(do == "lose" or condition not in profile.immune, "immune_to_condition")
            held = miniature.conditions - {condition if do == "lose" else REPLACES.get(condition)}
            return lambda: setattr(miniature, "conditions", held | {condition} if do == "gain" else held)
        if do == "aura":
            _require(what in self.auras[miniature.unit], "bad_event")
            return lambda: miniature.near.add(int(what)) if by else miniature.near.discard(int(what))
        if do == "luck":
            _require(by < 0 or not self._is_kind(who, "dog"), "dog_luck_fixed")
            _require(self.usable_luck(who) == miniature.luck, "dog_not_heroic")
            return _counter_step(miniature, "luck", by, max(miniature.luck, self.most_luck(who)))
        if do == "reactions":
            return _counter_step(miniature, "reactions", by, profile.model.unit.reactions or 0)
        _require(by > 0, "bad_event")
        if do == "damage":
            return lambda: self._deal_damage(who, (("physical", by),))
        if do == "radiation":
            _require(not is_immune(self._as_target(who), self.model(who).is_degraded, do), "immune_to_radiation")
            return lambda: self._deal_damage(who, (("radiation", by),))
        if do == "heal_radiation":
            _require(miniature.radiation > 0, "nothing_to_mend")
            return lambda: self._heal_radiation(miniature, min(by, miniature.radiation))
        if do == "repair":
            return _counter_step(miniature, "suit_damage", -by, MAX_FIGURE)
        _require(miniature.all_wounds > 0, "nothing_to_mend")
        _require(miniature.wounds > 0 or miniature.is_removed, "radiation_only")
        return lambda: self._heal(who, by)

    def _weapon_step(self, event: TableEvent) -> Callable[[], None]:
        do, who, what, by = event
        miniature, state = self.miniatures[who], _item_at(self.miniatures[who].weapons, what)
        weapon = _item_at(self.warband.squads[miniature.unit].weapons, what).weapon
        meter = weapon.critical.meter if weapon.critical else 0
        if do == "tokens":
            return _counter_step(state, "tokens", by, weapon.primed or 0)
        if do == "meter":
            _require(by < 0 or self.profile(who).criticals, "no_criticals")
            return _counter_step(state, "meter", by, meter)
        _require(weapon.mine == (do in ("lay", "explode")), "bad_event")
        if do == "explode":
            _require(state.mine == "armed", "mine_not_armed")
            return lambda: setattr(state, "mine", "spent")
        _require("stunned" not in miniature.conditions, "model_stunned")
        if do == "lay":
            _require(state.mine == "carried", "mine_laid")
            return lambda: self._lay(state, miniature.unit)
        return self._attack_step(do, who, weapon, state)

    def _attack_step(self, do: TableEventKind, who: int, weapon: Weapon, state: WeaponState) -> Callable[[], None]:
        miniature, profile = self.miniatures[who], self.profile(who)
        meter = weapon.critical.meter if weapon.critical and profile.criticals else 0
        _require(profile.skill(weapon.skill) is not None, "model_unskilled")
        _require(not state.is_empty, "weapon_empty")
        _require(state.tokens >= (weapon.primed or 0), "not_primed")
        _require(miniature.reactions > 0 or not self._is_kind(who, "turret"), "no_reactions")
        _require(do != "critical" or meter > 0, "no_criticals")
        _require(do != "critical" or state.meter >= meter, "meter_not_full")

        def attack() -> None:
            points = {"hit": 1, "critical_face": 1 if weapon.shots > 1 else 2}.get(do, 0)
            if meter:
                state.meter = 0 if do == "critical" else min(meter, state.meter + points)
            state.is_empty, state.tokens = weapon.slow, 0
            miniature.reactions = max(0, miniature.reactions - 1)

        return attack

    def _item_step(self, event: TableEvent) -> Callable[[], None]:
        miniature, patient = self.miniatures[event.who], _item_at(self.miniatures, event.by)
        item, place = _item_at(list(self.model(event.who).items), event.what), int(event.what)
        _require(place not in miniature.used_items, "item_used")
        _require("stunned" not in miniature.conditions, "model_stunned")
        _require(not patient.is_removed, "model_removed")
        _require(not item.only_for or self.model(event.by).unit.kind in item.only_for, "item_not_for")
        _require(
            bool((item.heals and patient.wounds) or patient.conditions.intersection(item.cures)), "nothing_to_mend"
        )

        def use() -> None:
            miniature.used_items.add(place)
            patient.conditions -= set(item.cures)
            self._heal(event.by, item.heals)

        return use

    def _start_round(self) -> None:
        self._finish()
        self.round, self._turn = self.round + 1, None
        for who, miniature in self._in_play():
            miniature.has_activated = False
            if self._is_kind(who, "dog") and miniature.luck != (luck := self.most_luck(who)):
                miniature.luck = luck
                self.notes += [TableNote("luck_renewed", who)] * bool(luck)
            if self._is_kind(who, "turret"):  # a turret has no activation, so the round starts one for it
                miniature.reactions = self.model(who).unit.reactions or 0
                self._thaw(who)
                self._start_activation(who)

    def _activate(self, who: int) -> None:
        self._finish()
        miniature = self.miniatures[who]
        if miniature.unit != self._turn:  # the models of a unit share their player's turn
            for layer, state in ((at, state) for at, each in enumerate(self.miniatures) for state in each.weapons):
                if state.mine == "laid" and state.laid_in != (self.round, miniature.unit):
                    state.mine = "armed"
                    self.notes.append(TableNote("mine_armed", layer))
        self.active, self._turn, miniature.has_activated = who, miniature.unit, True
        miniature.near -= self.fallen_handlers(who).keys()
        self._start_activation(who)

    def _lay(self, state: WeaponState, unit: int) -> None:
        state.mine, state.laid_in = "laid", (self.round, unit)

    def _start_activation(self, who: int) -> None:
        miniature = self.miniatures[who]
        self.notes += [TableNote("reloaded", who)] * any(state.is_empty for state in miniature.weapons)
        for state in miniature.weapons:
            state.is_empty = False
        if miniature.conditions:
            self._suffer_conditions(who)
        if "on_fire" in miniature.conditions:
            self._ask_for_flip(who)

    def _suffer_conditions(self, who: int) -> None:
        damage = activation_damage(self._as_target(who), self.model(who).is_degraded)
        if "on_fire" in self.miniatures[who].conditions:
            self.notes.append(TableNote("burned" if "physical" in dict(damage) else "fire_blocked", who))
        self.notes += [TableNote("poisoned", who)] * ("poison" in dict(damage))
        self._deal_damage(who, damage)

    def _ask_for_flip(self, who: int) -> None:
        miniature = self.miniatures[who]
        miniature.last_burn = self.round
        if (who, self.round) in self._late_flips:
            miniature.conditions.remove("on_fire")
        else:
            miniature.flips_due.append(self.round)

    def _as_target(self, who: int) -> Target:
        profile, conditions = self.profile(who), frozenset(self.miniatures[who].conditions)
        return Target(profile.health, profile.protection, profile.suit, conditions=conditions, immune=profile.immune)

    def _finish(self) -> None:
        if self.active is not None:
            self._thaw(self.active)
        self.active = None

    def _thaw(self, who: int) -> None:
        if "frozen" in self.miniatures[who].conditions:
            self.miniatures[who].conditions.remove("frozen")
            self.notes.append(TableNote("thawed", who))

    def _deal_damage(self, who: int, damage: Damage) -> None:
        miniature, suit = self.miniatures[who], self.model(who).power_armor
        before = suit.endurance - miniature.suit_damage if suit else 0
        left, miniature.wounds, miniature.radiation = Wounds(before, miniature.wounds, miniature.radiation).after(
            damage
        )
        miniature.suit_damage += before - left
        self.notes += [TableNote("degraded", who)] * bool(before and not left)

    def _heal(self, who: int, damage: int) -> None:
        miniature = self.miniatures[who]
        miniature.wounds, miniature.is_removed = max(0, miniature.wounds - damage), False
        self._refresh()
        miniature.cap_wounds(self.profile(who).health - 1)  # a model brought back has 1 health

    @staticmethod
    def _heal_radiation(miniature: Miniature, count: int) -> None:
        miniature.radiation, miniature.wounds = miniature.radiation - count, miniature.wounds + count

    def _remove_the_fallen(self) -> None:
        """Remove the models with no health left, then end the conditions and flips that no longer apply."""
        while True:
            self._refresh()
            fallen = [
                (who, each)
                for who, each in self._in_play()
                if each.all_wounds and each.all_wounds >= self.profile(who).health
            ]
            for who, miniature in fallen:
                miniature.cap_wounds(self.profile(who).health)
                miniature.is_removed = True
                self.notes.append(TableNote("removed", who))
            if not fallen:
                break
        for who, miniature in self._in_play():
            if miniature.conditions and (barred := miniature.conditions & self.profile(who).immune):
                ended = [name for name in CONDITIONS if name in barred]
                miniature.conditions -= set(ended)
                self.notes += [TableNote("condition_ended", who, name) for name in ended]
        if self.active is not None and self.miniatures[self.active].is_removed:
            self.active = None
        # An earlier flip still matters, as it may undo a later burn. The latest does not once the fire is over.
        for miniature in self.miniatures:
            if miniature.last_burn in miniature.flips_due and (
                miniature.is_removed or "on_fire" not in miniature.conditions
            ):
                miniature.flips_due.remove(miniature.last_burn)

    def _refresh(self) -> None:
        self.standing = {}
        for who, miniature in self._in_play():
            self.standing.setdefault(miniature.unit, who)
        degraded = {unit: self.model(first).is_degraded for unit, first in self.standing.items()}
        if degraded != self._degraded_by_unit:
            self._degraded_by_unit = degraded
            self._profiles.clear()

    def _in_play(self) -> Iterator[tuple[int, Miniature]]:
        return ((who, miniature) for who, miniature in enumerate(self.miniatures) if not miniature.is_removed)

    def _is_kind(self, who: int, kind: str) -> bool:
        return self.warband.squads[self.miniatures[who].unit].model.unit.kind == kind


def _require(holds: bool, code: str) -> None:
    if not holds:
        raise InvalidInput([Fault(code)])


def _item_at(values: list[T] | tuple[T, ...], place: int | str) -> T:
    if not (isinstance(place, int) and 0 <= place < len(values)):
        raise InvalidInput([Fault("bad_event")])
    return values[place]


def _counter_step(holder: Miniature | WeaponState, name: str, by: int, most: int) -> Callable[[], None]:
    count = getattr(holder, name) + by
    _require(0 <= count <= most, "none_left" if count < 0 else "counter_full")
    return lambda: setattr(holder, name, count)
