"""The controls of a weapon."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.pages.controls import Options
from core.wording.names import capitalized
from skirmish.calculator.page.paths import SECOND_SKILL
from skirmish.calculator.page.state import length, part
from skirmish.calculator.page.widgets import Kit, Widget
from skirmish.calculator.resolve import Question
from skirmish.engine.effects import MAX_EFFECTS
from skirmish.engine.terms import CONDITIONS, DAMAGE_TYPES, MAX_SHOTS
from skirmish.wording.effects import dice_text
from skirmish.wording.terms import condition_name, damage_type_name


def condition_options() -> Options:
    return [(name, capitalized(condition_name(name))) for name in CONDITIONS]


def weapon_figures(kit: Kit, root: str, question: Question | None) -> list[Widget]:
    usual = question.attack.attacker.skill if question else ""
    skill = [kit.number(SECOND_SKILL, _("Skill with this weapon"), usual, "wide")] * (root == "compare")
    return [
        kit.picker(f"{root}.card", pgettext("of the skirmish game", "Card"), "weapons"),
        *skill,
        kit.number(f"{root}.damage", pgettext("of a weapon", "Damage"), style="large"),
        kit.row(f"{root}.damage_type", _("Damage type"), damage_type_options(), "beside"),
        kit.dice(f"{root}.dice", _("Effect dice, at short range")),
    ]


def weapon_folds(kit: Kit, root: str) -> list[Widget]:
    is_first = root == "weapon"
    kinds = {
        "slow": capitalized(_("slow firing")),
        "melee": pgettext("a weapon", "Melee"),
        "area": pgettext("a weapon", "Area"),
        "mine": pgettext("a weapon", "Mine"),
    }
    firing = [
        kit.number(f"{root}.shots", _("Shots (walked fire)"), 1, low=1, high=MAX_SHOTS),
        kit.number(f"{root}.scatter", _("Scatter, in inches"), low=1),
        kit.number(f"{root}.primed", _("Primed: tokens needed"), low=1),
        *[kit.number("attacker.tokens", _("Tokens gathered"), pgettext("tokens", "all"))] * is_first,
        kit.group(f"{root}.kinds", "", [kit.switch(f"{root}.{name}", label, "half") for name, label in kinds.items()]),
    ]
    is_long = is_first and kit.sheet.value("band") == "long" and not kit.sheet.weapon(root)
    mod = kit.card(f"{root}.mod", _("Weapon mod"), "mods", style="wide")
    return [
        kit.fold(f"{root}.long_dice", _("Long range"), [_long_range(kit, f"{root}.long_dice")], is_long),
        kit.fold(f"{root}.other_damage", _("Other damage types"), [_other_damage(kit, root)]),
        kit.fold(f"{root}.firing", _("Shots, melee, area"), firing),
        kit.fold(f"{root}.critical", _("Critical attack"), [_critical(kit, f"{root}.critical", is_first)]),
        kit.fold(f"{root}.specials", _("Special effects"), [_specials(kit, f"{root}.specials")]),
        kit.fold(f"{root}.mod", pgettext("of a weapon", "Mod"), [mod]),
    ]


def same_dice_note(kit: Kit, weapon: str) -> list[str]:
    """For a long band that no card printed, and that is still as it started."""
    sheet, long = kit.sheet, f"{weapon}.long_dice"
    if not sheet.has(long) or part(sheet.printed, long) or sheet.dice(long) != sheet.dice(f"{weapon}.dice"):
        return []
    return [_("Long range starts with the dice of short range. Change them under the weapon’s “Long range”.")]


def damage_type_options() -> Options:
    return [(name, capitalized(damage_type_name(name))) for name in DAMAGE_TYPES]


def _other_damage(kit: Kit, root: str) -> Widget:
    return kit.ratings(f"{root}.other_damage", _("Also deals, each against its own armor roll"))


def _removal(kit: Kit, root: str) -> list[Widget]:
    """A request can replace a part of a card, but not take it away."""
    return [] if part(kit.sheet.printed, root) else [kit.button("remove", root, _("Remove"), f"add.{root}")]


def _long_range(kit: Kit, root: str) -> Widget:
    if not kit.sheet.has(root):
        return kit.group(root, "", [kit.button("add", root, _("Add a long range"), f"{root}.black")])
    dice = kit.dice(root, _("Effect dice, at long range"))
    same = [kit.about(text) for text in same_dice_note(kit, root.partition(".")[0])]
    dice.parts, dice.said = [*same, *dice.parts, *_removal(kit, root)], dice.said or dice_text({})
    return dice


def _critical(kit: Kit, root: str, is_first: bool) -> Widget:
    points = [kit.number("attacker.critical_points", _("Points on the meter"), 0)] * is_first
    if not kit.sheet.has(root):
        stray = [each for each in points if each.control.value]
        return kit.group(root, "", [*stray, kit.button("add", root, _("Add a critical profile"), f"{root}.meter")])
    parts = [
        kit.number(f"{root}.meter", _("Meter"), low=1),
        *points,
        kit.number(f"{root}.damage", pgettext("of a weapon", "Damage")),
        kit.select(f"{root}.damage_type", _("Damage type"), [("", _("The weapon’s")), *damage_type_options()]),
        _other_damage(kit, root),
        kit.dice(f"{root}.dice", _("Effect dice")),
        _specials(kit, f"{root}.specials"),
        kit.about(_("It counts only for an attacker that can make critical attacks, such as a heroic one.")),
        *_removal(kit, root),
    ]
    return kit.group(root, "", parts)


def _specials(kit: Kit, root: str) -> Widget:
    count = length(kit.sheet.shown, root)
    add = [kit.button("add", root, _("Add a special effect"), f"{root}.{count}.do")] * (count < MAX_EFFECTS)
    return kit.group(root, "", [*(_special(kit, root, index) for index in range(count)), *add])


def _special(kit: Kit, specials: str, index: int) -> Widget:
    root = f"{specials}.{index}"
    kinds = {
        "damage": _("Extra damage"),
        "armor_reduction": _("Armor reduction"),
        "ignore_armor": capitalized(_("ignores armor")),
        "condition": pgettext("of a model", "Condition"),
    }
    does, detail = kit.sheet.value(f"{root}.do"), []
    said = kinds.get(does, does)
    if does == "condition":
        detail = [kit.select(f"{root}.condition", kinds[does], condition_options())]
        said = dict(condition_options()).get(detail[0].control.value, said)
    elif does != "ignore_armor":
        detail = [kit.number(f"{root}.by", _("How much"), low=1, high=10)]
    icons = {"bottles": _("Bottles"), "stars": _("Stars"), "blasts": _("Blasts")}
    price = [kit.number(f"{root}.{icon}", label, 0, high=8) for icon, label in icons.items()]
    parts = [
        kit.select(f"{root}.do", pgettext("of a weapon", "Effect"), list(kinds.items())),
        *detail,
        kit.group(f"{root}.price", "", price, "thirds"),
        kit.button("remove", root, _("Remove"), f"add.{specials}"),
    ]
    return kit.group(root, _("Special effect %(number)s") % {"number": index + 1}, parts, "boxed", said)
