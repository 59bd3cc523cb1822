"""The controls of a weapon."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.forms import Options
from core.wording.names import capitalized
from skirmish.calculator.forms.state import SECOND_SKILL, list_length, subtree
from skirmish.calculator.panels.widgets import FormBuilder, Widget
from skirmish.calculator.resolve import ResolvedAttack
from skirmish.engine.effects import MAX_EFFECTS
from skirmish.engine.terms import CONDITIONS, DAMAGE_TYPES, MAX_SHOTS
from skirmish.wording.effects import dice_text
from skirmish.wording.terms import condition_name, damage_type_name


def condition_options() -> Options:
    return [(name, capitalized(condition_name(name))) for name in CONDITIONS]


def weapon_figures(form: FormBuilder, root: str, title: str, resolved: ResolvedAttack | None) -> list[Widget]:
    usual = resolved.attack.attacker.skill if resolved else ""
    skill = [form.number(SECOND_SKILL, _("Skill with this weapon"), usual, "wide")] * (root == "compare")
    card = form.picker(f"{root}.card", title, "weapons")
    card.style = "beside"
    return [
        card,
        form.number(f"{root}.damage", pgettext("of a weapon", "Damage"), style="large"),
        form.row(f"{root}.damage_type", _("Damage type"), damage_type_options(), "types"),
        *skill,
        form.dice(f"{root}.dice", _("Effect dice, at short range")),
    ]


def weapon_folds(form: FormBuilder, root: str) -> list[Widget]:
    is_first = root == "weapon"
    kinds = {
        "slow": capitalized(_("slow firing")),
        "melee": pgettext("a weapon", "Melee"),
        "area": pgettext("a weapon", "Area"),
        "mine": pgettext("a weapon", "Mine"),
    }
    firing = [
        form.number(f"{root}.shots", _("Shots (walked fire)"), 1, low=1, high=MAX_SHOTS),
        form.number(f"{root}.scatter", _("Scatter, in inches"), low=1),
        form.number(f"{root}.primed", _("Primed: tokens needed"), low=1),
        *[form.number("attacker.tokens", _("Tokens gathered"), pgettext("tokens", "all"))] * is_first,
        form.group(
            f"{root}.kinds", "", [form.switch(f"{root}.{name}", label, "half") for name, label in kinds.items()]
        ),
    ]
    is_long = is_first and form.values.value("band") == "long" and not form.values.weapon(root)
    mod = form.card(f"{root}.mod", _("Weapon mod"), "mods", style="wide")
    return [
        form.fold(f"{root}.long_dice", _("Long range"), [_long_range(form, f"{root}.long_dice")], is_long),
        form.fold(f"{root}.other_damage", _("Other damage types"), [_other_damage(form, root)]),
        form.fold(f"{root}.firing", _("Shots, melee, area"), firing),
        form.fold(f"{root}.critical", _("Critical attack"), [_critical(form, f"{root}.critical", is_first)]),
        form.fold(f"{root}.specials", _("Special effects"), [_specials(form, f"{root}.specials")]),
        form.fold(f"{root}.mod", pgettext("of a weapon", "Mod"), [mod]),
    ]


def same_dice_note(form: FormBuilder, weapon: str) -> list[str]:
    """Return a note if a typed weapon's long range still has the dice of its short range."""
    values, long = form.values, f"{weapon}.long_dice"
    if not values.has(long) or subtree(values.printed, long) or values.dice(long) != values.dice(f"{weapon}.dice"):
        return []
    return [_("Long range starts with the dice of short range. Change them under the weapon’s “Long range”.")]


def damage_type_options() -> Options:
    return [(name, capitalized(damage_type_name(name))) for name in DAMAGE_TYPES]


def _other_damage(form: FormBuilder, root: str) -> Widget:
    return form.ratings(f"{root}.other_damage", _("Also deals, each against its own armor roll"))


def _remove_button(form: FormBuilder, root: str) -> list[Widget]:
    """Return a “Remove” button, unless the part is printed on the card: a request cannot take that away."""
    return [] if subtree(form.values.printed, root) else [form.button("remove", root, _("Remove"), f"add.{root}")]


def _long_range(form: FormBuilder, root: str) -> Widget:
    if not form.values.has(root):
        return form.group(root, "", [form.button("add", root, _("Add a long range"), f"{root}.black")])
    dice = form.dice(root, _("Effect dice, at long range"))
    same = [form.about(text) for text in same_dice_note(form, root.partition(".")[0])]
    dice.parts, dice.summary = [*same, *dice.parts, *_remove_button(form, root)], dice.summary or dice_text({})
    return dice


def _critical(form: FormBuilder, root: str, is_first: bool) -> Widget:
    points = [form.number("attacker.critical_points", _("Points on the meter"), 0)] * is_first
    if not form.values.has(root):
        stray = [each for each in points if each.control.value]
        return form.group(root, "", [*stray, form.button("add", root, _("Add a critical profile"), f"{root}.meter")])
    parts = [
        form.number(f"{root}.meter", _("Meter"), low=1),
        *points,
        form.number(f"{root}.damage", pgettext("of a weapon", "Damage")),
        form.select(f"{root}.damage_type", _("Damage type"), [("", _("The weapon’s")), *damage_type_options()]),
        _other_damage(form, root),
        form.dice(f"{root}.dice", _("Effect dice")),
        _specials(form, f"{root}.specials"),
        form.about(_("It counts only for an attacker that can make critical attacks, such as a heroic one.")),
        *_remove_button(form, root),
    ]
    return form.group(root, "", parts)


def _specials(form: FormBuilder, root: str) -> Widget:
    count = list_length(form.values.shown, root)
    add = [form.button("add", root, _("Add a special effect"), f"{root}.{count}.do")] * (count < MAX_EFFECTS)
    return form.group(root, "", [*(_special(form, root, index) for index in range(count)), *add])


def _special(form: FormBuilder, specials: str, index: int) -> Widget:
    root = f"{specials}.{index}"
    kinds = {
        "damage": _("Extra damage"),
        "armor_reduction": _("Armor reduction"),
        "ignore_armor": capitalized(_("ignores armor")),
        "condition": pgettext("of a model", "Condition"),
    }
    does, detail = form.values.value(f"{root}.do"), []
    summary = kinds.get(does, does)
    if does == "condition":
        detail = [form.select(f"{root}.condition", kinds[does], condition_options())]
        summary = dict(condition_options()).get(detail[0].control.value, summary)
    elif does != "ignore_armor":
        detail = [form.number(f"{root}.by", _("How much"), low=1, high=10)]
    icons = {"bottles": _("Bottles"), "stars": _("Stars"), "blasts": _("Blasts")}
    price = [form.number(f"{root}.{icon}", label, 0, high=8) for icon, label in icons.items()]
    parts = [
        form.select(f"{root}.do", pgettext("of a weapon", "Effect"), list(kinds.items())),
        *detail,
        form.group(f"{root}.price", "", price, "thirds"),
        form.button("remove", root, _("Remove"), f"add.{specials}"),
    ]
    return form.group(root, _("Special effect %(number)s") % {"number": index + 1}, parts, "boxed", summary)
