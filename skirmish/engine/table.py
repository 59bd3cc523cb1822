"""One warband during a game. The player tells each event, and the table applies its rules.

Undoing is playing all the events but the last.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from core.faults import Fault, InvalidInput
from skirmish.engine.armor import activation_damage, is_immune
from skirmish.engine.attack import Target
from skirmish.engine.entries import Weapon
from skirmish.engine.markers import DEEDS, Deed, Event, Figure, Note, WeaponState
from skirmish.engine.profile import Model, Profile
from skirmish.engine.terms import CONDITIONS, MAX_FIGURE, REPLACES
from skirmish.engine.warband import Warband
from skirmish.engine.wounds import Damage, Wounds

T = TypeVar("T")


class Table:
    def __init__(self, warband: Warband, late_flips: Iterable[Event] = ()) -> None:
        """`late_flips` were answered after the model had burned again. Each takes effect when it was due."""
        self._put_out = {(flip.who, flip.what) for flip in late_flips}
        self.warband, self.round = warband, 0
        self.figures = [
            Figure(index, number, [WeaponState() for _ in squad.weapons])
            for index, squad in enumerate(warband.squads)
            for number in range(1, squad.models + 1)
        ]
        self.auras = [tuple(warband.auras_for(unit)) for unit in range(len(warband.squads))]
        self.active: int | None = None
        self.notes: list[Note] = []  # of the last event
        self._turn: int | None = None  # the unit that activated last in this round
        self._profiles: dict[tuple[int, bool, frozenset[int], bool], Profile] = {}
        self._sides: dict[int, bool] = {}  # which units stand, and whether degraded: what the profiles rest on
        self.standing: dict[int, int] = {}  # for each unit that is left, its first figure
        self._refresh()
        for who, figure in enumerate(self.figures):
            figure.luck = self.profile(who).luck
        self._start_round()
        self.notes = []
        self.passed_over = 0

    def model(self, who: int) -> Model:
        """With its power armor on the side that it shows now."""
        figure = self.figures[who]
        model = self.warband.squads[figure.unit].model
        is_degraded = model.power_armor is not None and figure.suit_damage >= model.power_armor.endurance
        return model._replace(is_degraded=True) if is_degraded else model

    def profile(self, who: int, near: Iterable[int] | None = None) -> Profile:
        figure, model = self.figures[who], self.model(who)
        fallen = self.fallen_handlers(who) if near is None else {}
        key = (figure.unit, model.is_degraded, frozenset(figure.near if near is None else near), bool(fallen))
        if key not in self._profiles:
            standing = {unit: self.model(first) for unit, first in self.standing.items()} | {figure.unit: model}
            self._profiles[key] = self.warband.profile(figure.unit, key[2], standing | fallen)
        return self._profiles[key]

    def fallen_handlers(self, who: int) -> dict[int, Model]:
        """By unit. A dog stays heroic until its next activation, but has no other bonus from a removed handler."""
        gone = self.figures[who].near - self.standing.keys() if self._is(who, "dog") else ()
        models = {unit: self.warband.squads[unit].model for unit in gone}
        return {
            unit: Model(model.unit.model_copy(update={"effects": ()}), heroic=True)
            for unit, model in models.items()
            if model.unit.handler and model.heroic
        }

    def usable_luck(self, who: int) -> int:
        """A dog keeps its tokens outside its handler's aura, but cannot flip them."""
        return self.figures[who].luck if not self._is(who, "dog") or self.profile(who).is_heroic else 0

    def most_luck(self, who: int) -> int:
        """With every aura that could reach it."""
        return self.profile(who, self.auras[self.figures[who].unit]).luck

    def enter_every_aura(self) -> None:
        """Stands each model inside all that can reach it, with the luck tokens that this gives."""
        for who, figure in enumerate(self.figures):
            figure.near, figure.luck = set(self.auras[figure.unit]), self.most_luck(who)

    def refusal(self, event: Event) -> Fault | None:
        """Why the rules would refuse it now, if they would."""
        try:
            self._prepared(event)
        except InvalidInput as error:
            return error.faults[0]
        return None

    def apply(self, event: Event) -> None:
        """Raises `InvalidInput`, and then changes nothing."""
        act = self._prepared(event)
        self.notes = []
        act()
        self._settle()

    def replay(self, event: Event) -> bool:
        """Whether it counts. One that the rules refuse is passed over, so that a stored game always opens."""
        try:
            self.apply(event)
        except InvalidInput:
            self.notes, self.passed_over = [], self.passed_over + (event.do != "flip")
            return False
        return True

    def _prepared(self, event: Event) -> Callable[[], None]:
        do, who = event.do, event.who
        if do == "round":
            _require(event.by in (0, self.round + 1), "other_round")
            return self._start_round
        _require(do in DEEDS and abs(event.by) <= max(MAX_FIGURE, len(self.figures)), "bad_event")
        figure = _at(self.figures, who)
        if do == "flip":
            return self._flip_step(event)
        _require(not figure.is_removed or do in ("heal", "explode"), "model_removed")
        if do in ("activate", "finish"):
            return self._turn_step(event)
        if do in ("miss", "hit", "critical_face", "critical", "lay", "explode", "meter", "tokens"):
            return self._weapon_step(event)
        if do == "use":
            return self._item_step(event)
        return self._marker_step(event)

    def _turn_step(self, event: Event) -> Callable[[], None]:
        who, figure = event.who, self.figures[event.who]
        if event.do == "activate":
            _require(not self._is(who, "turret"), "turret_activation")
            _require(not figure.has_activated, "already_activated")
            return lambda: self._activate(who)
        _require(self.active == who, "not_active")
        return self._finish

    def _flip_step(self, event: Event) -> Callable[[], None]:
        if (event.who, event.what) in self._put_out:
            return lambda: self._put_out.remove((event.who, event.what))
        figure = self.figures[event.who]
        burn = event.what or figure.last_burn
        _require(burn in figure.flips_due, "no_flip_due")

        def flip() -> None:
            figure.flips_due.remove(int(burn))
            figure.conditions -= {"on_fire"} if event.by else set()

        return flip

    def _marker_step(self, event: Event) -> Callable[[], None]:
        do, who, what, by = event
        figure, profile = self.figures[who], self.profile(who)
        if do in ("gain", "lose"):
            condition = next((name for name in CONDITIONS if name == what), None)
            if condition is None:
                raise InvalidInput([Fault("bad_event")])
            _require(do == "lose" or condition not in profile.immune, "immune_to_condition")
            held = figure.conditions - {condition if do == "lose" else REPLACES.get(condition)}
            return lambda: setattr(figure, "conditions", held | {condition} if do == "gain" else held)
        if do == "aura":
            _require(what in self.auras[figure.unit], "bad_event")
            return lambda: figure.near.add(int(what)) if by else figure.near.discard(int(what))
        if do == "luck":
            _require(by < 0 or not self._is(who, "dog"), "dog_luck_fixed")
            _require(self.usable_luck(who) == figure.luck, "dog_not_heroic")
            return _counter(figure, "luck", by, max(figure.luck, self.most_luck(who)))
        if do == "reactions":
            return _counter(figure, "reactions", by, profile.model.unit.reactions or 0)
        _require(by > 0, "bad_event")
        if do == "damage":
            return lambda: self._hurt(who, (("physical", by),))
        if do == "radiation":
            _require(not is_immune(self._as_target(who), self.model(who).is_degraded, do), "immune_to_radiation")
            return lambda: self._hurt(who, (("radiation", by),))
        if do == "heal_radiation":
            _require(figure.radiation > 0, "nothing_to_mend")
            return lambda: self._heal_radiation(figure, min(by, figure.radiation))
        if do == "repair":
            return _counter(figure, "suit_damage", -by, MAX_FIGURE)
        _require(figure.all_wounds > 0, "nothing_to_mend")
        _require(figure.wounds > 0 or figure.is_removed, "radiation_only")
        return lambda: self._heal(who, by)

    def _weapon_step(self, event: Event) -> Callable[[], None]:
        do, who, what, by = event
        figure, state = self.figures[who], _at(self.figures[who].weapons, what)
        weapon = _at(self.warband.squads[figure.unit].weapons, what).weapon
        meter = weapon.critical.meter if weapon.critical else 0
        if do == "tokens":
            return _counter(state, "tokens", by, weapon.primed or 0)
        if do == "meter":
            _require(by < 0 or self.profile(who).criticals, "no_criticals")
            return _counter(state, "meter", by, meter)
        _require(weapon.mine == (do in ("lay", "explode")), "bad_event")
        if do == "explode":
            _require(state.mine == "armed", "mine_not_armed")
            return lambda: setattr(state, "mine", "spent")
        _require("stunned" not in figure.conditions, "model_stunned")
        if do == "lay":
            _require(state.mine == "carried", "mine_laid")
            return lambda: self._lay(state, figure.unit)
        return self._attack_step(do, who, weapon, state)

    def _attack_step(self, do: Deed, who: int, weapon: Weapon, state: WeaponState) -> Callable[[], None]:
        figure, profile = self.figures[who], self.profile(who)
        meter = weapon.critical.meter if weapon.critical and profile.criticals else 0
        _require(profile.skill(weapon.skill) is not None, "model_unskilled")
        _require(not state.is_empty, "weapon_empty")
        _require(state.tokens >= (weapon.primed or 0), "not_primed")
        _require(figure.reactions > 0 or not self._is(who, "turret"), "no_reactions")
        _require(do != "critical" or meter > 0, "no_criticals")
        _require(do != "critical" or state.meter >= meter, "meter_not_full")

        def attack() -> None:
            points = {"hit": 1, "critical_face": 1 if weapon.shots > 1 else 2}.get(do, 0)
            if meter:
                state.meter = 0 if do == "critical" else min(meter, state.meter + points)
            state.is_empty, state.tokens = weapon.slow, 0
            figure.reactions = max(0, figure.reactions - 1)

        return attack

    def _item_step(self, event: Event) -> Callable[[], None]:
        figure, patient = self.figures[event.who], _at(self.figures, event.by)
        item, place = _at(list(self.model(event.who).items), event.what), int(event.what)
        _require(place not in figure.used_items, "item_used")
        _require("stunned" not in figure.conditions, "model_stunned")
        _require(not patient.is_removed, "model_removed")
        _require(not item.only_for or self.model(event.by).unit.kind in item.only_for, "item_not_for")
        _require(
            bool((item.heals and patient.wounds) or patient.conditions.intersection(item.cures)), "nothing_to_mend"
        )

        def use() -> None:
            figure.used_items.add(place)
            patient.conditions -= set(item.cures)
            self._heal(event.by, item.heals)

        return use

    def _start_round(self) -> None:
        self._finish()
        self.round, self._turn = self.round + 1, None
        for who, figure in self._left():
            figure.has_activated = False
            if self._is(who, "dog") and figure.luck != (luck := self.most_luck(who)):
                figure.luck = luck
                self.notes += [Note("luck_renewed", who)] * bool(luck)
            if self._is(who, "turret"):  # it has no activation, so the round does that work
                figure.reactions = self.model(who).unit.reactions or 0
                self._thaw(who)
                self._begin(who)

    def _activate(self, who: int) -> None:
        self._finish()
        figure = self.figures[who]
        if figure.unit != self._turn:  # the models of a unit share their player's turn
            for layer, state in ((at, state) for at, each in enumerate(self.figures) for state in each.weapons):
                if state.mine == "laid" and state.laid_in != (self.round, figure.unit):
                    state.mine = "armed"
                    self.notes.append(Note("mine_armed", layer))
        self.active, self._turn, figure.has_activated = who, figure.unit, True
        figure.near -= self.fallen_handlers(who).keys()
        self._begin(who)

    def _lay(self, state: WeaponState, unit: int) -> None:
        state.mine, state.laid_in = "laid", (self.round, unit)

    def _begin(self, who: int) -> None:
        figure = self.figures[who]
        self.notes += [Note("reloaded", who)] * any(state.is_empty for state in figure.weapons)
        for state in figure.weapons:
            state.is_empty = False
        if figure.conditions:
            self._suffer_conditions(who)
        if "on_fire" in figure.conditions:
            self._ask_for_flip(who)

    def _suffer_conditions(self, who: int) -> None:
        damage = activation_damage(self._as_target(who), self.model(who).is_degraded)
        if "on_fire" in self.figures[who].conditions:
            self.notes.append(Note("burned" if "physical" in dict(damage) else "fire_blocked", who))
        self.notes += [Note("poisoned", who)] * ("poison" in dict(damage))
        self._hurt(who, damage)

    def _ask_for_flip(self, who: int) -> None:
        figure = self.figures[who]
        figure.last_burn = self.round
        if (who, self.round) in self._put_out:
            figure.conditions.remove("on_fire")
        else:
            figure.flips_due.append(self.round)

    def _as_target(self, who: int) -> Target:
        profile, conditions = self.profile(who), frozenset(self.figures[who].conditions)
        return Target(profile.health, profile.protection, profile.suit, conditions=conditions, immune=profile.immune)

    def _finish(self) -> None:
        if self.active is not None:
            self._thaw(self.active)
        self.active = None

    def _thaw(self, who: int) -> None:
        if "frozen" in self.figures[who].conditions:
            self.figures[who].conditions.remove("frozen")
            self.notes.append(Note("thawed", who))

    def _hurt(self, who: int, damage: Damage) -> None:
        figure, suit = self.figures[who], self.model(who).power_armor
        before = suit.endurance - figure.suit_damage if suit else 0
        left, figure.wounds, figure.radiation = Wounds(before, figure.wounds, figure.radiation).after(damage)
        figure.suit_damage += before - left
        self.notes += [Note("degraded", who)] * bool(before and not left)

    def _heal(self, who: int, damage: int) -> None:
        figure = self.figures[who]
        figure.wounds, figure.is_removed = max(0, figure.wounds - damage), False
        self._refresh()
        figure.cap_wounds(self.profile(who).health - 1)  # for one that is brought back

    @staticmethod
    def _heal_radiation(figure: Figure, count: int) -> None:
        figure.radiation, figure.wounds = figure.radiation - count, figure.wounds + count

    def _settle(self) -> None:
        """A removal takes its bonuses away, which may remove another model."""
        while True:
            self._refresh()
            fallen = [(who, f) for who, f in self._left() if f.all_wounds and f.all_wounds >= self.profile(who).health]
            for who, figure in fallen:
                figure.cap_wounds(self.profile(who).health)
                figure.is_removed = True
                self.notes.append(Note("removed", who))
            if not fallen:
                break
        for who, figure in self._left():
            if figure.conditions and (barred := figure.conditions & self.profile(who).immune):
                ended = [name for name in CONDITIONS if name in barred]
                figure.conditions -= set(ended)
                self.notes += [Note("condition_ended", who, name) for name in ended]
        if self.active is not None and self.figures[self.active].is_removed:
            self.active = None
        # An earlier flip still matters, as it may undo a later burn. The latest does not once the fire is over.
        for figure in self.figures:
            if figure.last_burn in figure.flips_due and (figure.is_removed or "on_fire" not in figure.conditions):
                figure.flips_due.remove(figure.last_burn)

    def _refresh(self) -> None:
        self.standing = {}
        for who, figure in self._left():
            self.standing.setdefault(figure.unit, who)
        sides = {unit: self.model(first).is_degraded for unit, first in self.standing.items()}
        if sides != self._sides:
            self._sides = sides
            self._profiles.clear()

    def _left(self) -> Iterator[tuple[int, Figure]]:
        return ((who, figure) for who, figure in enumerate(self.figures) if not figure.is_removed)

    def _is(self, who: int, kind: str) -> bool:
        return self.warband.squads[self.figures[who].unit].model.unit.kind == kind


def _require(holds: bool, code: str) -> None:
    if not holds:
        raise InvalidInput([Fault(code)])


def _at(values: list[T] | tuple[T, ...], place: int | str) -> T:
    if not (isinstance(place, int) and 0 <= place < len(values)):
        raise InvalidInput([Fault("bad_event")])
    return values[place]


def _counter(holder: Figure | WeaponState, name: str, by: int, most: int) -> Callable[[], None]:
    count = getattr(holder, name) + by
    _require(0 <= count <= most, "none_left" if count < 0 else "counter_full")
    return lambda: setattr(holder, name, count)
