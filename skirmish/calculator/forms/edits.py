"""Turn a submitted form into the next state.

The form sends the state that it was drawn from, and only the fields that differ from what it showed are applied. So a
card's figures stay the card's until one is changed, and a field with no control keeps its value.
"""

import re
from typing import Any

from skirmish.calculator.forms.parsing import ParsedForm
from skirmish.calculator.forms.state import (
    SECOND_SKILL,
    WEAPONS,
    FormState,
    card_kind,
    field_type,
    list_length,
    names_in,
    normalize,
    parents,
    state_of,
    subtree,
    with_example,
    without,
)
from skirmish.calculator.forms.values import FormValues, default_value, group_of, strong_armor_of
from skirmish.calculator.panels.auras import default_leader
from skirmish.calculator.resolve import ResolvedAttack
from skirmish.engine.attack import Attacker, AttackMode, Target
from skirmish.engine.terms import CONDITIONS, DAMAGE_TYPES, IMMUNE
from skirmish.links import dump_fields, target_figures
from skirmish.packs.catalogue import SkirmishCatalogue

_ATTACKER_FIELDS = ("skill", "strength", "criticals", "reactions")
_BODY_FIELDS = ("health", "wounds", "radiation_wounds", "armor", "strong_armor")
_UNIT_FIELDS = (*_ATTACKER_FIELDS, "luck", "renews_luck", "agility", "immune", "name", *_BODY_FIELDS)
_WITH_STRONG = re.compile(r"\s*([0-9]*)\s*\+\s*([0-9]+)\s*")
_SPECIAL_DEFAULTS = {"damage": {"by": "1"}, "armor_reduction": {"by": "1"}, "condition": {"condition": "on_fire"}}
# The initial fields of an added part, by the last step of its path.
_NEW_PARTS: dict[str, dict[str, Any]] = {
    "critical": {"meter": 3, "damage": 3},
    "specials": {"do": "damage", "by": 1, "bottles": 1},
    "power_armor": {"endurance": 4, "armor": {"physical": 3}, "strong_armor": {"physical": 1}},
    "others": {"health": 5},
}

_CARD_FIELDS = (
    "unit",
    "heroic",
    "leader",
    "wears",
    "armor_mod",
    "power_armor",
    "suit_mod",
    "items",
    "faction",
    "allies",
)


def apply_form(before: FormValues, form: FormState) -> FormState:
    state, catalogue = before.state, before.catalogue
    changes = {
        name: value
        for name, value in _with_armor_split(before, form).items()
        if name != "pack" and field_type(name) not in ("object", "objects") and value != before.value(name)
    }
    # A typed skill is dropped if its weapon changes class, unless the card only gives way to typed figures.
    skills = {
        root: skill
        for root, skill in zip(WEAPONS, ("attacker.skill", SECOND_SKILL), strict=True)
        if skill not in changes and changes.get(f"{root}.card") != ""
    }
    for name in [name for name in changes if name.endswith((".unit", ".card"))]:
        state = _with_card(FormValues(state, catalogue), name, changes.pop(name))
    values = FormValues(state, catalogue)
    for name, value in changes.items():
        state = _with_field(state, values.printed, name, value)
    for name in [name for name in changes if name.endswith(".do")]:
        for field in ("by", "condition"):
            path, first = f"{name[:-2]}{field}", _SPECIAL_DEFAULTS.get(changes[name], {}).get(field, "")
            state = _with_field(state, values.printed, path, first and (state.get(path) or first))
    if changes.get("band") == "long" and not values.has("weapon.long_dice") and not values.weapon("weapon"):
        state = _with_long_range(FormValues(state, catalogue), "weapon.long_dice")
    after = FormValues(state, catalogue)
    for root, skill in skills.items():
        if not after.tests_alike(before.weapon_class(root), after.weapon_class(root)):
            state = without(state, skill)
    return normalize(state)


def apply_button(values: FormValues, action: str, path: str) -> FormState:
    """Apply a button that adds, removes or clears a part of the form, sets an armor to X, or resets a card."""
    state, leaf = values.state, path.rpartition(".")[2]
    if action == "clear" and field_type(path):
        return normalize(_without_part(state, path.removesuffix(".card")))
    if action in ("immune", "not-immune") and ".armor." in path and leaf in DAMAGE_TYPES and field_type(path):
        return normalize(_with_field(state, values.printed, path, IMMUNE if action == "immune" else ""))
    if field_type(path) not in ("object", "objects"):
        return state
    if action == "reset":
        return normalize(without(state, *values.typed_over(path)) | {path: ""})
    state = state | subtree(values.shown, group_of(path)) if "specials" in path else state
    if action == "remove":
        state = _without_part(state, path)
    elif action == "add" and path == "compare":
        copy = subtree(state, "weapon")
        state = without(state, path) | {name.replace("weapon", path, 1): value for name, value in copy.items()}
    elif action == "add" and leaf == "long_dice":
        state = _with_long_range(values, path)
    elif (new := _new_part(action, path, values)) is not None:
        where = f"{path}.{list_length(state, path)}" if field_type(path) == "objects" else path
        state = state | state_of({where: new})
    return normalize(state)


def move_to_pack(values: FormValues, catalogue: SkirmishCatalogue) -> FormState:
    """Move the form to another pack. A unit, weapon or suit that it lacks becomes typed figures; other cards go."""
    state = values.state
    for name, value in values.state.items():
        if kind := card_kind(name):
            known = "\n".join(slug for slug in names_in(value) if slug in catalogue.entries(kind))
            if name.endswith((".unit", ".card")) and not known:
                state = _with_card(FormValues(state, values.catalogue), name, "")
            elif name in state:
                state = _with_field(state, {}, name, known)
    return normalize(state)


def with_ratings_split(link: FormState) -> FormState:
    """Split each armor that a link gives as 3+1 into its armor and strong armor fields."""
    split = dict(link)
    for name, value in link.items():
        if ".armor." in name and (found := _WITH_STRONG.fullmatch(value)) and strong_armor_of(name) not in link:
            split[name], split[strong_armor_of(name)] = found[1], found[2]
    return split


def _with_armor_split(before: FormValues, form: FormState) -> FormState:
    """Split each changed armor field, such as 3+1, into armor and strong armor.

    A change to the strong armor's own field takes precedence.
    """
    split = dict(form)
    for name, value in form.items():
        if ".armor." not in name:
            continue
        if value == before.rating(name):
            split[name] = before.value(name)
            continue
        found, strong = _WITH_STRONG.fullmatch(value), strong_armor_of(name)
        split[name] = found[1] if found else value
        if form.get(strong, before.value(strong)) == before.value(strong):
            split[strong] = found[2] if found else ""
    return split


def _with_long_range(values: FormValues, path: str) -> FormState:
    """Add a long range, with a copy of the short range's dice."""
    return values.state | state_of({path: values.dice(path.replace("long_dice", "dice"))})


def _new_part(action: str, path: str, values: FormValues) -> dict[str, Any] | None:
    model, _, leaf = path.rpartition(".")
    if leaf == "allies" and action == "add-leader":
        leader = default_leader(values, model)
        return {"leader": leader.slug, "in_aura": True} if leader else None
    if leaf == "allies" and action == "add-handler":
        handlers = [unit for unit in values.catalogue.units.values() if unit.handler]
        return {"unit": handlers[0].slug, "heroic": True, "in_aura": True} if handlers else None
    return _NEW_PARTS.get(leaf) if action == "add" else None


def _without_part(state: FormState, path: str) -> FormState:
    root, _, leaf = path.rpartition(".")
    needing_it = {
        "power_armor": (f"{root}.suit_damage", f"{root}.suit_mod"),
        "critical": _for_this_weapon(root, "critical_points"),
        "primed": _for_this_weapon(root, "tokens"),
        "long_dice": ("band",) * (root == "weapon"),
    }
    return dict.fromkeys(parents(path), "") | without(state, path, *needing_it.get(leaf, ()))


def _for_this_weapon(root: str, *fields: str) -> tuple[str, ...]:
    """Return the paths of these attacker's fields if `root` is the first weapon, to which they belong."""
    return tuple(f"attacker.{field}" for field in fields if root == "weapon")


def _with_field(state: FormState, printed: FormState, name: str, value: str) -> FormState:
    group = group_of(name)
    on_card = subtree(printed, group)
    if group != name and not subtree(state, group):
        state = state | on_card
    state = dict.fromkeys(parents(name), "") | state | {name: value}
    # A blank over a card's figure is kept, or that figure would come back under the caret.
    if value in ("", default_value(name)) and (group != name or not on_card):
        del state[name]
    return without(state, group) if on_card and normalize(subtree(state, group)) == on_card else state


def _with_card(values: FormValues, name: str, slug: str) -> FormState:
    """Choose a card, which brings its own figures. With no `slug`, keep the last card's as typed figures."""
    root, state = name.rpartition(".")[0], values.state
    # Only the target's suit has fields for its figures.
    if not slug and root.endswith(".power_armor") and root != "target.power_armor":
        return _without_part(state, root)
    if not slug:
        return without(_printed_as_typed(values, root) | state, name) | dict.fromkeys(parents(name), "")
    if name.endswith(".unit"):
        state = without(state, *(f"{root}.{field}" for field in _UNIT_FIELDS)) | {name: slug}
        unit = values.catalogue.units.get(slug)
        if root == "attacker":
            state = _without_own_weapons(values, state)
        if root == "attacker" and unit and unit.weapons:
            state = _with_card(FormValues(state, values.catalogue), "weapon.card", unit.weapons[0])
        return without(state, SECOND_SKILL) if root == "attacker" else state
    if root not in WEAPONS:
        return without(state, root, f"{root.rpartition('.')[0]}.suit_damage") | {name: slug}
    weapon = values.catalogue.weapons.get(slug)
    band = ("band",) * (root == "weapon" and not (weapon and weapon.long))
    return without(state, root, *_for_this_weapon(root, "critical_points", "tokens"), *band) | {name: slug}


def _without_own_weapons(before: FormValues, state: FormState) -> FormState:
    """Remove the weapons that came with the previous attacker. The example's weapon replaces the first."""
    unit = before.unit("attacker")
    for root in WEAPONS:
        if unit and state.get(f"{root}.card") in unit.weapons:
            band = ("band",) * (root == "weapon")
            state = with_example(without(state, root, *_for_this_weapon(root, "critical_points", "tokens"), *band))
    return state


def _printed_as_typed(values: FormValues, root: str) -> FormState:
    figures = without(subtree(values.shown, root), *([] if root.endswith("power_armor") else [f"{root}.power_armor"]))
    unit, weapon = values.unit(root), values.weapon("weapon")
    if root == "attacker" and unit and (attribute := getattr(unit.skills, weapon.skill if weapon else "rifle")):
        figures.setdefault("attacker.skill", str(getattr(unit.attributes, attribute)))
    return figures


def cards_to_figures(parsed: ParsedForm, root: str) -> FormState:
    """Replace a side's cards with typed figures that give the same odds. The attacker's weapons go with it."""
    state, resolved, second = parsed.fields.state, parsed.resolved, parsed.second
    if resolved is None:
        return state
    if root == "target":
        figures = {"target": _target_fields(resolved)}
    else:
        root, attacker = "attacker", resolved.attack.attacker
        state = without(state, "attacker.suit_damage", "weapon", *["compare"] * bool(second))
        figures = {"attacker": _attacker_fields(attacker), "weapon": _weapon_fields(resolved)}
        if second:
            skill = second.attack.attacker.skill
            figures["compare"] = _weapon_fields(second) | {"skill": None if skill == attacker.skill else skill}
    replaced = [f"{root}.{name}" for name in (*_CARD_FIELDS, *figures[root])]
    return normalize(without(state, *replaced) | state_of(figures))


def _luck_fields(model: Attacker | Target) -> dict[str, Any]:
    return {"luck": model.luck or None, "renews_luck": bool(model.renewed_luck) or None}


def _attacker_fields(attacker: Attacker) -> dict[str, Any]:
    figures = {name: getattr(attacker, name) or None for name in ("strength", "criticals", "reactions")}
    return {"skill": attacker.skill, **figures, **_luck_fields(attacker)}


def _target_fields(resolved: ResolvedAttack) -> dict[str, Any]:
    target = resolved.attack.target
    immune = [name for name in (*CONDITIONS, *DAMAGE_TYPES) if name in target.immune]
    return target_figures(resolved.targets[0]) | _luck_fields(target) | {"immune": immune or None}


def _weapon_fields(resolved: ResolvedAttack) -> dict[str, Any]:
    short, long = (resolved.attacker.weapon_stats(resolved.weapon, band, resolved.mod) for band in ("short", "long"))
    return {
        **_mode_fields(short.mode),
        **{name: getattr(short, name) or None for name in ("slow", "primed", "melee", "mine", "scatter")},
        "shots": short.shots if short.shots > 1 else None,
        "area": resolved.attack.weapon.area or None,
        "long_dice": resolved.weapon.long and _mode_fields(long.mode)["dice"],
        "critical": short.critical and {"meter": short.meter, **_mode_fields(short.critical)},
    }


def _mode_fields(mode: AttackMode) -> dict[str, Any]:
    return {
        "damage": mode.damage,
        "damage_type": mode.damage_type,
        "other_damage": dump_fields(mode.other_damage) or None,
        "dice": {colour: count for colour, count in mode.dice.items() if count},
        "specials": [dump_fields(special) for special in mode.specials] or None,
    }
