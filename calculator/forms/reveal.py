"""The reveal page's form, parsed into the solver's request. The first observation's fields start with `o1.`."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from calculator.forms.calculator import ParsedForm
from calculator.solve.schemas import RevealRequest
from core.faults import Fault, faults_of
from core.pages.fields import Fields
from core.pages.links import encode
from core.wording.faults import fault_message
from rules.catalogue import Catalogue
from rules.display.links import CUSTOM
from rules.engine.entries import Item, Passive, Skill
from rules.engine.solve.reveal import MAX_OBSERVATIONS
from rules.engine.suggest import strength
from rules.engine.terms import STATS, StagedStat

State = dict[str, str]
StageFields = dict[str, tuple[bool, StagedStat]]  # by field: whether the stage is the foe's, and its stat

PAGE_FIELDS = ("pack", "foe", "item", "trait", "rounding")
BUILD_FIELDS = ("hero", "item", "trait", *(f"points.{stat}" for stat in STATS))
MOMENT_FIELDS = (
    *("stage", "status", "hp", "spent.item", "spent.passive"),
    *("foe_stage", "foe_status", "foe_hp", "foe_spent", "terrain"),
    *("buffs", "foe_buffs", "shield", "foe_shield"),
)
_OBSERVATION_FIELDS = ("seen", "skill", "foe_skill", "figure", "measure", "ko", *BUILD_FIELDS, *MOMENT_FIELDS)
HITS = ("dealt", "taken")
# The value for “known to have no item, trait, buff or terrain”, as an empty field means unknown. No slug has this form.
KNOWN_ABSENT = "_none"
_WITH_DECIMALS = re.compile(r"([0-9]{1,6})[.,]([0-9]+)%?")


def normalize_state(given: Mapping[str, str], catalogue: Catalogue) -> State:
    """Apply the pressed button, number the observations from 1, and fill in any missing hero or skill."""
    heroes = list(catalogue.heroes)
    state = {name: given.get(name, "") for name in PAGE_FIELDS}
    state["foe"] = catalogue.indexes["heroes"].find(state["foe"]) or state["foe"] or heroes[:2][-1]
    observations = [
        {name: given.get(f"o{number}.{name}", "") for name in _OBSERVATION_FIELDS}
        for number in range(1, MAX_OBSERVATIONS + 1)
        if f"o{number}.seen" in given and given.get("do") != f"remove o{number}"
    ]
    if given.get("do") == "add" or not observations:
        last = observations[-1] if observations else {}
        observations.append({name: last.get(name, "") if name in BUILD_FIELDS else "" for name in _OBSERVATION_FIELDS})
        observations[-1]["seen"] = "taken" if last.get("seen") == "dealt" else "dealt"
    for number, observation in enumerate(observations[:MAX_OBSERVATIONS], 1):
        observation["hero"] = observation["hero"] or heroes[0]
        user = catalogue.heroes.get(observation["hero"] if observation["seen"] == "dealt" else state["foe"])
        # A skill chosen for another hero, or for another kind of observation, may no longer apply.
        was = (given.get(f"was.o{number}.{name}", observation[name]) != observation[name] for name in ("hero", "seen"))
        is_stale = not given.get("do") and (any(was) or given.get("was.foe", state["foe"]) != state["foe"])
        if observation["seen"] not in HITS:
            if given.get(f"was.o{number}.seen") in HITS and not given.get("do"):
                observation["skill"] = ""
        elif user and (not observation["skill"] or (is_stale and observation["skill"] not in user.skills)):
            observation["skill"] = max(user.skills, key=lambda slug: strength(user, catalogue.skills[slug]), default="")
        state |= {f"o{number}.{name}": value for name, value in observation.items()}
    return state


class RevealForm:
    """Builds `request` from the state. Its methods take an observation's `name`, such as `o1`."""

    def __init__(self, state: State, catalogue: Catalogue) -> None:
        self.fields, self._catalogue = Fields(state), catalogue
        self.names = [name for number in range(1, MAX_OBSERVATIONS + 1) if f"{(name := f'o{number}')}.seen" in state]
        self.counted: list[str] = []  # the observations that are complete enough to go into the request
        observations = [body for name in self.names if (body := self._observation(name))]
        foe = {"hero": self.fields.text("foe")} | {
            key: None if known == KNOWN_ABSENT else known
            for key in ("item", "trait")
            if (known := self.fields.text(key))
        }
        body = {
            "pack": catalogue.pinned,
            "foe": foe,
            "observations": observations,
            "rounding": self.fields.text("rounding"),
        }
        try:
            self.request: RevealRequest | None = RevealRequest.model_validate(body)
        except ValidationError as error:
            self.request = None
            self.report(faults_of(error))

    def stage_fields(self, name: str) -> StageFields:
        """Return the fields of the stages that an observation depends on."""
        seen = self.fields.state[f"{name}.seen"]
        return _stage_fields(self._skill(name) if seen in HITS else None, by_foe=seen == "taken")

    def shield_field(self, name: str) -> str | None:
        """Return the field of the target's shield, for a hit."""
        return {"dealt": "foe_shield", "taken": "shield"}.get(self.fields.state[f"{name}.seen"])

    def is_first(self, name: str) -> bool:
        """Whether no earlier observation is counted."""
        return set(self.names[: self.names.index(name)]).isdisjoint(self.counted)

    def asks_about_ko(self, name: str) -> bool:
        """Whether to ask if the hit was a KO: HP lost from an unknown HP may be only a lower bound on the damage."""
        state = self.fields.state
        target_hp = state[f"{name}.foe_hp" if state[f"{name}.seen"] == "dealt" else f"{name}.hp"]
        is_hp_lost = state[f"{name}.seen"] in HITS and state[f"{name}.measure"] != "damage"
        return is_hp_lost and not target_hp.strip() and not self.is_first(name)

    def spendable(self, name: str) -> dict[str, Item | Passive]:
        """Return the player's own item and passive, if they have an effect that acts once."""
        state, catalogue = self.fields.state, self._catalogue
        hero = catalogue.heroes.get(state[f"{name}.hero"])
        held = {"item": catalogue.items.get(state[f"{name}.item"]), "passive": hero.passive if hero else None}
        return {kind: entry for kind, entry in held.items() if entry and any(effect.once for effect in entry.effects)}

    def report(self, faults: list[Fault]) -> None:
        """Put each of the solver's faults beside the field that can mend it."""
        unknown = [name for name in ("item", "trait") if not self.fields.text(name)]
        unknown_bars = [f"{name}.foe_hp" for name in self.counted[1:] if not self.fields.text(f"{name}.foe_hp")]
        for fault in faults:
            if fault.code == "too_complex" and unknown_bars:
                advice = _("There are too many cases to try. Give its HP, its item or its trait.")
                self.fields.error(unknown_bars[0], advice)
            elif fault.code == "too_complex" and unknown:
                advice = _("There are too many builds to try. Choose its item or its trait, or remove an observation.")
                self.fields.error(unknown[0], advice)
            else:
                self.fields.error(self._field_of(fault), fault_message(fault))

    def _field_of(self, fault: Fault) -> str:
        match fault.path:
            case ("observations", int(index), *rest):
                observation = self.counted[index]
                return f"{observation}.{_observation_field(tuple(map(str, rest)), self.stage_fields(observation))}"
            case ("foe", "item" | "trait" as name, *_):
                return str(name)
        return "rounding" if fault.path == ("rounding",) else "foe"

    def _skill(self, name: str) -> Skill | None:
        slug = self._catalogue.indexes["skills"].find(self.fields.state[f"{name}.skill"])
        return self._catalogue.skills.get(slug or "")

    def _observation(self, name: str) -> dict[str, Any] | None:
        fields = self.fields
        seen = fields.text(f"{name}.seen")
        stages: list[dict[str, int | None]] = [{}, {}]  # the hero's, then the foe's
        for field, (is_foes, stat) in self.stage_fields(name).items():
            stages[is_foes][stat] = fields.integer(f"{name}.{field}")
        hp_key = "hp_percent" if (fields.text(f"{name}.hp") or "").endswith("%") else "hp"
        hero = {key: fields.text(f"{name}.{key}") for key in ("hero", "item", "trait", "status")} | {
            "points": {stat: fields.integer(f"{name}.points.{stat}") for stat in STATS},
            "spent": self._own_spent(name),
            "stages": stages[False],
            "buffs": self._buffs(f"{name}.buffs"),
            hp_key: fields.integer(f"{name}.hp", "%"),
        }
        foe = {
            "stages": stages[True],
            "buffs": self._buffs(f"{name}.foe_buffs"),
            "status": fields.text(f"{name}.foe_status"),
            "hp_percent": self._percent(f"{name}.foe_hp"),
            "spent": {True: ["item", "passive"], False: [], None: None}[fields.flag(f"{name}.foe_spent")],
        }
        if shield := self.shield_field(name):
            target: dict[str, Any] = foe if seen == "dealt" else hero
            target["shield"] = fields.integer(f"{name}.{shield}")
        terrain = fields.text(f"{name}.terrain")
        body: dict[str, Any] = {
            "seen": seen,
            "hero": hero,
            "foe": foe,
            "skill": fields.text(f"{name}.skill"),
            "field": {"terrain": None if terrain == KNOWN_ABSENT else terrain} if terrain else {},
        }
        is_percent = fields.state[f"{name}.figure"].strip().endswith("%")
        if seen not in HITS:
            body["foe_skill"] = fields.text(f"{name}.foe_skill")
        elif (figure := (self._percent if is_percent else fields.integer)(f"{name}.figure")) is None:
            fields.note(f"{name}.figure", _("Enter what you saw, such as 87 or 43%%.") % {})
            return None
        else:
            measure = "damage" if fields.text(f"{name}.measure") == "damage" else "hp_lost"
            body[measure + "_percent" * is_percent] = figure
            body["ko"] = bool(fields.flag(f"{name}.ko")) if self.asks_about_ko(name) else None
        self.counted.append(name)
        return body

    def _buffs(self, name: str) -> dict[str, None] | None:
        """Parse slugs with commas between them. Their turns left make no difference to one hit."""
        if (text := self.fields.text(name)) is None:
            return None
        return {} if text == KNOWN_ABSENT else dict.fromkeys(text.split(","))

    def _own_spent(self, name: str) -> list[str] | None:
        """Return what the player's hero has spent. The request has one list for both, so one unknown gives `None`."""
        given = {kind: self.fields.flag(f"{name}.spent.{kind}") for kind in ("item", "passive")}
        if not self.is_first(name) and any(given[kind] is None for kind in self.spendable(name)):
            return None
        return [kind for kind, is_spent in given.items() if is_spent]

    def _percent(self, name: str) -> float | None:
        """Parse a percent: whole, or with one decimal after a point or a comma."""
        found = _WITH_DECIMALS.fullmatch("".join((self.fields.text(name) or "").split()))
        if not found:
            return self.fields.integer(name, "%")
        if len(found[2]) > 1:
            self.fields.error(name, _("Enter a percent with one decimal at most."))
            return None
        return float(f"{found[1]}.{found[2]}")


def _stage_fields(skill: Skill | None, by_foe: bool) -> StageFields:
    """No skill means speed. For a skill that strikes with its target's stat, the user's field is for that."""
    if skill is None:
        return {"stage": (False, "speed"), "foe_stage": (True, "speed")}
    if skill.damage:
        return {}
    (attack, defense), (users, targets) = skill.stats, ("foe_stage", "stage") if by_foe else ("stage", "foe_stage")
    found = {users: (by_foe != skill.uses_foes_stat, attack), targets: (not by_foe, defense)}
    if found[users] == found[targets]:
        del found[users]
    return {field: found[field] for field in ("stage", "foe_stage") if field in found}


def _observation_field(path: tuple[str, ...], stages: StageFields) -> str:
    match path:
        case ("hero" | "foe" as whose, "stages", stat):
            return next(field for field, stage in stages.items() if stage == (whose == "foe", stat))
        case ("hero", "points", stat):
            return f"points.{stat}" if stat in STATS else "points.hp"
        case ("hero" | "foe" as whose, part, *_):
            field = {"hp_percent": "hp", "points": "points.hp"}.get(part, part)
            return f"foe_{field}" if whose == "foe" else field
        case ("field", *_):
            return "terrain"
        case ("seen" | "skill" | "foe_skill" as name, *_):
            return name
    return "figure"


def reveal_query(form: ParsedForm) -> str | None:
    """Return this page's query for the calculator's duel. The attacker is the player's hero, the defender the foe."""
    state, shown = form.state, form.shown
    if shown is None or CUSTOM in (state["a.hero"], state["d.hero"], state.get("a.item"), state[shown.name]):
        return None
    sources = {name: f"a.{name}" for name in (*BUILD_FIELDS, "status", "hp", "spent.item", "spent.passive")}
    sources |= {"foe_status": "d.status", "terrain": "terrain"}
    if shown.skill:
        for field, (is_foes, stat) in _stage_fields(shown.skill, by_foe=bool(shown.side)).items():
            sources[field] = f"{'d' if is_foes else 'a'}.stages.{stat}"
    own = {"seen": "taken" if shown.side else "dealt", "skill": state[shown.name]}
    own |= {name: state.get(source, "") for name, source in sources.items()} | _foe_fields(form)
    for prefix, parsed in zip(("", "foe_"), form.sides, strict=True):
        if parsed.side:
            own |= {f"{prefix}buffs": ",".join(parsed.side.buffs), f"{prefix}shield": str(parsed.side.shield)}
    pairs = [(f"o1.{name}", value) for name, value in own.items() if value not in ("", "0", "none")]
    return encode([("pack", form.catalogue.pinned), ("foe", state["d.hero"]), *pairs])


def _foe_fields(form: ParsedForm) -> dict[str, str]:
    """Return the defender's HP and spent effects. Its build is only a guess, so its HP is carried as a percent."""
    parsed = form.sides[1]
    if not (parsed.request and (foe := parsed.side)):
        return {}
    max_hp = foe.stats["hp"]
    percent = parsed.request.hp_percent or min(99, max(1, (200 * foe.hp + max_hp) // (2 * max_hp)))
    return {"foe_hp": f"{percent}%" * (foe.hp < max_hp), "foe_spent": "1" * bool(foe.spent)}
