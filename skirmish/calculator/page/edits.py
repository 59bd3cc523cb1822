"""From a submitted form to the next state.

The form sends the state that it was drawn from, and only the fields that differ from what it showed are applied.
So a card's figures stay the card's until one is changed, and nothing is lost for want of a control.
"""

import re
from typing import Any

from skirmish.calculator.page.auras import first_leader
from skirmish.calculator.page.paths import SECOND_SKILL, WEAPONS, card_kind, holds, parents
from skirmish.calculator.page.sheet import Sheet, strong_armor_of, unset, whole_of
from skirmish.calculator.page.state import State, completed, length, names_in, part, state_of, tidied, without
from skirmish.packs.catalogue import SkirmishCatalogue

_OF_AN_ATTACKER = ("skill", "strength", "criticals", "reactions")
_OF_ITS_BODY = ("health", "wounds", "radiation_wounds", "armor", "strong_armor")
_OF_A_UNIT = (*_OF_AN_ATTACKER, "luck", "renews_luck", "agility", "immune", *_OF_ITS_BODY)
_WITH_STRONG = re.compile(r"\s*([0-9]*)\s*\+\s*([0-9]+)\s*")
_SPECIALS = {"damage": {"by": "1"}, "armor_reduction": {"by": "1"}, "condition": {"condition": "on_fire"}}
# What an added part starts as, by the last step of its path.
_NEW: dict[str, dict[str, Any]] = {
    "critical": {"meter": 3, "damage": 3},
    "specials": {"do": "damage", "by": 1, "bottles": 1},
    "power_armor": {"endurance": 4, "armor": {"physical": 3}, "strong_armor": {"physical": 1}},
    "others": {"health": 5},
}


def edited(before: Sheet, form: State) -> State:
    state, catalogue = before.state, before.catalogue
    changes = {
        name: value
        for name, value in _with_armor_split(before, form).items()
        if name != "pack" and holds(name) not in ("object", "objects") and value != before.value(name)
    }
    # A card that is dropped leaves its figures behind, the skill among them.
    skills = {
        root: skill
        for root, skill in zip(WEAPONS, ("attacker.skill", SECOND_SKILL), strict=True)
        if skill not in changes and changes.get(f"{root}.card") != ""
    }
    for name in [name for name in changes if name.endswith((".unit", ".card"))]:
        state = _with_card(Sheet(state, catalogue), name, changes.pop(name))
    sheet = Sheet(state, catalogue)
    for name, value in changes.items():
        state = _with_field(state, sheet.printed, name, value)
    for name in [name for name in changes if name.endswith(".do")]:
        for field in ("by", "condition"):
            path, first = f"{name[:-2]}{field}", _SPECIALS.get(changes[name], {}).get(field, "")
            state = _with_field(state, sheet.printed, path, first and (state.get(path) or first))
    if changes.get("band") == "long" and not sheet.has("weapon.long_dice") and not sheet.weapon("weapon"):
        state = _with_long_range(Sheet(state, catalogue), "weapon.long_dice")
    after = Sheet(state, catalogue)
    for root, skill in skills.items():
        if not after.tests_alike(before.weapon_class(root), after.weapon_class(root)):
            state = without(state, skill)
    return tidied(state)


def pressed(sheet: Sheet, action: str, path: str) -> State:
    """After a button that adds, removes or clears a part, or that goes back to a card's figures."""
    state, leaf = sheet.state, path.rpartition(".")[2]
    if action == "clear" and holds(path):
        return tidied(_removed(state, path.removesuffix(".card")))
    if holds(path) not in ("object", "objects"):
        return state
    if action == "reset":
        return tidied(without(state, *sheet.typed_over(path)) | {path: ""})
    state = state | part(sheet.shown, whole_of(path)) if "specials" in path else state
    if action == "remove":
        state = _removed(state, path)
    elif action == "add" and path == "compare":
        copy = part(state, "weapon")
        state = without(state, path) | {name.replace("weapon", path, 1): value for name, value in copy.items()}
    elif action == "add" and leaf == "long_dice":
        state = _with_long_range(sheet, path)
    elif (new := _new(action, path, sheet)) is not None:
        where = f"{path}.{length(state, path)}" if holds(path) == "objects" else path
        state = state | state_of({where: new})
    return tidied(state)


def moved_to(sheet: Sheet, catalogue: SkirmishCatalogue) -> State:
    """For another pack. A unit, weapon or suit that it lacks leaves its figures behind, and any other card goes."""
    state = sheet.state
    for name, value in sheet.state.items():
        if kind := card_kind(name):
            known = "\n".join(slug for slug in names_in(value) if slug in catalogue.entries(kind))
            if name.endswith((".unit", ".card")) and not known:
                state = _with_card(Sheet(state, sheet.catalogue), name, "")
            elif name in state:
                state = _with_field(state, {}, name, known)
    return tidied(state)


def with_ratings_split(link: State) -> State:
    """A link may give an armor as 3+1, as the form's field does."""
    split = dict(link)
    for name, value in link.items():
        if ".armor." in name and (found := _WITH_STRONG.fullmatch(value)) and strong_armor_of(name) not in link:
            split[name], split[strong_armor_of(name)] = found[1], found[2]
    return split


def _with_armor_split(before: Sheet, form: State) -> State:
    """An armor field holds 3+1 for an armor of 3 and a strong armor of 1, so a change to it sets both.

    A change to the strong armor's own field comes first.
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


def _with_long_range(sheet: Sheet, path: str) -> State:
    """It starts from the short band's dice."""
    return sheet.state | state_of({path: sheet.dice(path.replace("long_dice", "dice"))})


def _new(action: str, path: str, sheet: Sheet) -> dict[str, Any] | None:
    model, _, leaf = path.rpartition(".")
    if leaf == "allies" and action == "add-leader":
        leader = first_leader(sheet, model)
        return {"leader": leader.slug, "in_aura": True} if leader else None
    if leaf == "allies" and action == "add-handler":
        handlers = [unit for unit in sheet.catalogue.units.values() if unit.handler]
        return {"unit": handlers[0].slug, "heroic": True, "in_aura": True} if handlers else None
    return _NEW.get(leaf) if action == "add" else None


def _removed(state: State, path: str) -> State:
    root, _, leaf = path.rpartition(".")
    needing_it = {
        "power_armor": (f"{root}.suit_damage", f"{root}.suit_mod"),
        "critical": _for_this_weapon(root, "critical_points"),
        "primed": _for_this_weapon(root, "tokens"),
        "long_dice": ("band",) * (root == "weapon"),
    }
    return dict.fromkeys(parents(path), "") | without(state, path, *needing_it.get(leaf, ()))


def _for_this_weapon(root: str, *fields: str) -> tuple[str, ...]:
    """Those fields of the attacker, which belong to its first weapon."""
    return tuple(f"attacker.{field}" for field in fields if root == "weapon")


def _with_field(state: State, printed: State, name: str, value: str) -> State:
    whole = whole_of(name)
    on_card = part(printed, whole)
    if whole != name and not part(state, whole):
        state = state | on_card
    state = dict.fromkeys(parents(name), "") | state | {name: value}
    # A blank over a card's figure is kept, or that figure would come back under the caret.
    if value in ("", unset(name)) and (whole != name or not on_card):
        del state[name]
    return without(state, whole) if on_card and tidied(part(state, whole)) == on_card else state


def _with_card(sheet: Sheet, name: str, slug: str) -> State:
    """A new card brings its own figures. With none, those of the last one stay, as typed figures."""
    root, state = name.rpartition(".")[0], sheet.state
    if not slug and root.endswith(".power_armor") and root != "target.power_armor":  # it has no figures to type
        return _removed(state, root)
    if not slug:
        return without(_typed_off_card(sheet, root) | state, name) | dict.fromkeys(parents(name), "")
    if name.endswith(".unit"):
        state = without(state, *(f"{root}.{field}" for field in _OF_A_UNIT)) | {name: slug}
        unit = sheet.catalogue.units.get(slug)
        if root == "attacker":
            state = _without_own_weapons(sheet, state)
        if root == "attacker" and unit and unit.weapons:
            state = _with_card(Sheet(state, sheet.catalogue), "weapon.card", unit.weapons[0])
        return without(state, SECOND_SKILL) if root == "attacker" else state
    if root not in WEAPONS:
        return without(state, root, f"{root.rpartition('.')[0]}.suit_damage") | {name: slug}
    weapon = sheet.catalogue.weapons.get(slug)
    band = ("band",) * (root == "weapon" and not (weapon and weapon.long))
    return without(state, root, *_for_this_weapon(root, "critical_points", "tokens"), *band) | {name: slug}


def _without_own_weapons(before: Sheet, state: State) -> State:
    """Those that the last attacker brought leave with it. The example's weapon stands in for the first."""
    unit = before.unit("attacker")
    for root in WEAPONS:
        if unit and state.get(f"{root}.card") in unit.weapons:
            band = ("band",) * (root == "weapon")
            state = completed(without(state, root, *_for_this_weapon(root, "critical_points", "tokens"), *band))
    return state


def _typed_off_card(sheet: Sheet, root: str) -> State:
    figures = without(part(sheet.shown, root), *([] if root.endswith("power_armor") else [f"{root}.power_armor"]))
    unit, weapon = sheet.unit(root), sheet.weapon("weapon")
    if root == "attacker" and unit and (attribute := getattr(unit.skills, weapon.skill if weapon else "rifle")):
        figures.setdefault("attacker.skill", str(getattr(unit.attributes, attribute)))
    return figures
