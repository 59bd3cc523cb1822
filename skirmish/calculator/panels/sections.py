"""The form's sections with their final figures, and the chips that sum up their settings beside the result."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.pages.controls import Control
from core.wording.names import capitalized, name_of
from rules.display.icons import Emblem
from skirmish.calculator.forms.parsing import ParsedForm
from skirmish.calculator.forms.state import field_type, subtree
from skirmish.calculator.forms.values import FormValues
from skirmish.calculator.panels import model_editor as models
from skirmish.calculator.panels.weapon_editor import same_dice_note, weapon_figures, weapon_folds
from skirmish.calculator.panels.widgets import FormBuilder, Widget, labelled
from skirmish.calculator.resolve import ResolvedAttack
from skirmish.engine.entries import Unit, Weapon
from skirmish.engine.profile import Profile
from skirmish.engine.terms import MAX_ACTIONS
from skirmish.icons import NEUTRAL_COLOUR, emblem
from skirmish.wording.effects import (
    change_text,
    damage_text,
    describe,
    dice_text,
    protection_text,
    special_text,
    with_source,
)

_MOST_COVER_OFFERED = 4
_CLEARABLE = ("cover", "band", "target.wounds", "target.radiation_wounds", "target.conditions")
# The bonuses that bear on each side of an attack. Dice and damage are listed with the weapon.
_ATTACKER_BONUSES = ("attribute", "luck", "criticals", "immune")
_TARGET_BONUSES = ("attribute", "luck", "health", "armor", "strong_armor", "immune")


@dataclass
class Section:
    control: Control  # gives the section its id, and holds a message about all of it
    title: str
    figures: list[Widget]
    folds: list[Widget] = field(default_factory=list)
    emblem: Emblem | None = None
    final: str = ""  # the final figures, after every card
    sources: list[str] = field(default_factory=list)
    buttons: list[Widget] = field(default_factory=list)

    def walk(self) -> Iterator[Widget]:
        for widget in (*self.figures, *self.folds):
            yield from widget.walk()


class FormSections:
    def __init__(self, parsed: ParsedForm, with_all_options: bool) -> None:
        self._fields, resolved = parsed.fields, parsed.resolved
        self._values = parsed.values
        self._form = FormBuilder(self._values, parsed.fields, with_all_options)
        attacking = [self._attacker(resolved), self._weapon("weapon", _("Weapon"), resolved)]
        if self._values.has("compare"):
            attacking.append(self._weapon("compare", _("Second weapon"), parsed.second))
        self.attacking, self.target, self.situation = attacking, self._target(resolved), self._situation()
        self._add_other_fields()

    @property
    def sections(self) -> list[Section]:
        return [*self.attacking, self.target, self.situation]

    def errors(self) -> list[tuple[Control, str]]:
        """Return each control that has an error, with a label that says where it is."""
        labels = {"pack": _("Pack")}
        for section in self.sections:
            labels[section.control.name] = section.title
            for top in (*section.figures, *section.folds):
                for widget in top.walk():
                    words = dict.fromkeys(filter(None, (section.title, top.label, widget.label)))
                    labels.setdefault(widget.control.name, " › ".join(words))
        return [(self._form.control(name), labels.get(name, name)) for name in self._fields.errors()]

    def _attacker(self, resolved: ResolvedAttack | None) -> Section:
        form = self._form
        figures, folds = models.attacker_figures(form, resolved), models.attacker_folds(form, resolved)
        section = Section(
            form.control("attacker"), _("Attacker"), figures, folds, self._emblem(self._values.unit("attacker"), "hood")
        )
        if resolved and _has_cards(resolved.attacker):
            attacker = resolved.attack.attacker
            facts = [_("skill %(skill)s") % {"skill": attacker.skill}, *_luck(attacker.luck)]
            facts += [_("can make critical attacks")] * attacker.criticals
            self._add_final_figures(section, facts, _sources(resolved.attacker, _ATTACKER_BONUSES), "attacker")
        return self._with_reset(section, bool(self._values.unit("attacker")))

    def _weapon(self, root: str, title: str, resolved: ResolvedAttack | None) -> Section:
        form = self._form
        section = Section(
            form.control(root), title, weapon_figures(form, root, title, resolved), weapon_folds(form, root)
        )
        section.emblem = self._emblem(resolved.weapon if resolved else self._values.weapon(root), "crosshair")
        if resolved:
            attack, weapon, mod = resolved.attack, resolved.weapon, resolved.mod
            mode = attack.weapon.mode
            sources = [change_text(change) for change in resolved.attacker.weapon_changes(weapon)]
            if mod:
                sources.append(with_source(name_of(mod), " · ".join(describe(mod))))
            one_on_one = attack._replace(target=attack.target._replace(outnumbered=False))
            if (dice := one_on_one.dice_for(mode, 1)) != mode.dice:
                sources.append(_("Strength’s black die"))
            if weapon.slug or sources:
                facts = [damage_text(mode.damage_by_type), dice_text(dice)]
                self._add_final_figures(section, [*facts, *map(special_text, mode.specials)], sources, root)
        if root == "compare":
            section.buttons.append(form.button("remove", root, _("Stop comparing"), "add.compare"))
        return self._with_reset(section, bool(self._values.weapon(root)))

    def _target(self, resolved: ResolvedAttack | None) -> Section:
        form = self._form
        section = Section(
            form.control("target"), _("Target"), models.target_figures(form), models.target_folds(form, resolved)
        )
        section.emblem = self._emblem(self._values.unit("target"), "brodie-helmet")
        if resolved and _has_cards(profile := resolved.targets[0]):
            target, sources = resolved.attack.target, _sources(profile, _TARGET_BONUSES)
            facts = [
                _("health %(health)s") % {"health": target.health},
                protection_text(target.protection, target.immune),
            ]
            suit = profile.model.power_armor
            worn = (profile.model.armor, suit if suit and suit.slug else None)
            sources += [with_source(name_of(card), protection_text(card)) for card in worn if card]
            self._add_final_figures(section, [*facts, *_luck(target.luck)], sources, "target")
        return self._with_reset(section, bool(self._values.unit("target")))

    def _situation(self) -> Section:
        form = self._form
        bands = [("short", pgettext("range", "Short")), ("long", pgettext("range", "Long"))]
        covers = [(str(count), str(count)) for count in range(_MOST_COVER_OFFERED + 1)]
        figures = [
            form.row("cover", _("Cover"), covers, "cover"),
            form.row("band", _("Range"), bands, "range"),
            form.number("actions", pgettext("of a model", "Actions"), 6, "count", low=1, high=MAX_ACTIONS),
        ]
        if self._values.value("band") == "long":
            figures += map(form.about, same_dice_note(form, "weapon"))
        return Section(Control("situation", ""), _("Situation"), figures, [models.area_fold(form)])

    def _emblem(self, card: Unit | Weapon | None, if_typed: str) -> Emblem:
        return emblem(card, self._values.catalogue) if card else Emblem("", if_typed, colour=NEUTRAL_COLOUR)

    def _add_final_figures(self, section: Section, facts: list[str], sources: list[str], root: str) -> None:
        section.final, section.sources = capitalized(" · ".join(facts)), sources
        then_focus = {"attacker": "skill", "target": "health"}.get(root, "damage")
        section.buttons.append(self._form.button("type", root, _("Turn into typed figures"), f"{root}.{then_focus}"))

    def _with_reset(self, section: Section, has_card: bool) -> Section:
        root = section.control.name
        if has_card and self._values.typed_over(root):
            label, then_focus = _("Back to the card’s figures"), section.figures[0].control.name
            section.buttons.insert(0, self._form.button("reset", root, label, then_focus))
        return section

    def _add_other_fields(self) -> None:
        """Add a fold for the link's fields that have no control of their own, labelled by their paths."""
        placed = {"pack", "explain", *(each.control.name for section in self.sections for each in section.walk())}
        names = dict.fromkeys(name for name in (*self._fields.state, *self._fields.errors()) if name not in placed)
        if rest := [self._form.text(name, name) for name in names if field_type(name) not in ("object", "objects")]:
            fold = self._form.fold("rest", _("More from the link"), rest)
            fold.summary = str(len(rest))
            self.sections[-1].folds.append(fold)


def _has_cards(profile: Profile) -> bool:
    model = profile.model
    return bool(model.unit.slug or profile.changes or model.armor or (model.power_armor and model.power_armor.slug))


def _sources(profile: Profile, kinds: tuple[str, ...]) -> list[str]:
    changes = [each for each in profile.changes if each.bonus.do in kinds and each.bonus.by != 0]
    return [change_text(each) for each in changes if each.bonus.to != "falls"]


def _luck(tokens: int) -> list[str]:
    return [_("luck %(tokens)s") % {"tokens": tokens}] * bool(tokens)


class Chip(NamedTuple):
    label: str
    path: str
    is_build: bool = False  # its field is in no fold, so a wide screen shows it already

    @property
    def id(self) -> str:
        return self.path.replace(".", "-")

    @property
    def clear_command(self) -> str:
        """The value of the `do` button that clears the setting."""
        return f"clear:{self.path}"


def chip_groups(sections: Iterable[Section], values: FormValues) -> list[tuple[str, list[Chip]]]:
    """Return each section's title and chips. Typed dice and armor get chips too, as a phone has them in closed tabs."""
    groups = []
    for section in sections:
        optional = [each for each in section.figures if each.kind == "group" or each.control.name in _CLEARABLE]
        chips = [chip._replace(is_build=True) for each in optional for chip in _chips(each, _short_title(each), values)]
        chips += [chip for fold in section.folds for each in fold.parts for chip in _chips(each, fold.label, values)]
        if chips:
            groups.append((section.title, chips))
    return groups


def _short_title(widget: Widget) -> str:
    return _("Effect dice") if widget.style == "dice" else widget.label


def _chips(widget: Widget, title: str, values: FormValues) -> Iterator[Chip]:
    """Yield the chips of a widget. A group of fields is one chip, labelled with `title`."""
    path = widget.control.name
    is_list_of_models = field_type(path) == "objects" and not path.endswith(".specials")
    if is_list_of_models or not subtree(values.state, path):
        for each in widget.parts:
            yield from _chips(each, title, values)
    elif label := _label(widget, title, values):
        yield Chip(label, path)


def _label(widget: Widget, title: str, values: FormValues) -> str:
    """Return a chip's label, or an empty one if the setting changes nothing."""
    path, value = widget.control.name, widget.control.value
    replaces_a_cards = any(subtree(values.printed, path).values())
    if widget.kind == "group" and widget.style != "boxed":
        return (
            f"{title} ({widget.summary})" if widget.summary else _("%(rule)s: off") % {"rule": title} * replaces_a_cards
        )
    if widget.kind == "text":
        return labelled(widget.label, value)
    if widget.summary or not (replaces_a_cards and value):
        return widget.summary
    return _("%(rule)s: off") % {"rule": widget.label} if widget.kind == "switch" else labelled(widget.label, value)
