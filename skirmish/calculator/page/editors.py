"""The form's sections, and the final figures that each model's cards come to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.pages.controls import Control
from core.wording.names import capitalized, name_of
from skirmish.calculator.page import model_editor as models
from skirmish.calculator.page.paths import holds
from skirmish.calculator.page.reading import Reading
from skirmish.calculator.page.sheet import Sheet
from skirmish.calculator.page.weapon_editor import same_dice_note, weapon_figures, weapon_folds
from skirmish.calculator.page.widgets import Kit, Widget
from skirmish.calculator.resolve import Question
from skirmish.engine.profile import Profile
from skirmish.engine.terms import MAX_ACTIONS
from skirmish.wording.effects import damage_text, describe, dice_text, protection_text, special_text
from skirmish.wording.sources import change_text

_MOST_COVER_OFFERED = 4
# The bonuses that bear on each side of an attack. Dice and damage are listed with the weapon.
_OF_AN_ATTACKER = ("attribute", "luck", "criticals", "immune")
_OF_A_TARGET = ("attribute", "luck", "health", "armor", "strong_armor", "immune")


@dataclass
class Section:
    control: Control  # for its id, and for a remark on the whole of it
    title: str
    figures: list[Widget]
    folds: list[Widget] = field(default_factory=list)
    final: str = ""  # what its cards come to
    sources: list[str] = field(default_factory=list)
    buttons: list[Widget] = field(default_factory=list)

    def walk(self) -> Iterator[Widget]:
        for widget in (*self.figures, *self.folds):
            yield from widget.walk()


class Editors:
    def __init__(self, reading: Reading, with_all_options: bool) -> None:
        self._fields, question = reading.fields, reading.question
        self._sheet = Sheet(reading.fields.state, reading.catalogue)
        self._kit = Kit(self._sheet, reading.fields, with_all_options)
        attacking = [self._attacker(question), self._weapon("weapon", _("Weapon"), question)]
        if self._sheet.has("compare"):
            attacking.append(self._weapon("compare", _("Second weapon"), reading.second))
        self.columns = [attacking, [self._target(question), self._situation()]]
        self._add_the_rest()

    @property
    def sections(self) -> list[Section]:
        return [section for column in self.columns for section in column]

    def errors(self) -> list[tuple[Control, str]]:
        """Each field at fault, with words for where it is."""
        labels = {"pack": _("Pack")}
        for section in self.sections:
            labels[section.control.name] = section.title
            for top in (*section.figures, *section.folds):
                for widget in top.walk():
                    words = dict.fromkeys(filter(None, (section.title, top.label, widget.label)))
                    labels.setdefault(widget.control.name, " › ".join(words))
        return [(self._kit.control(name), labels.get(name, name)) for name in self._fields.errors()]

    def _attacker(self, question: Question | None) -> Section:
        kit = self._kit
        figures, folds = models.attacker_figures(kit, question), models.attacker_folds(kit, question)
        section = Section(kit.control("attacker"), _("Attacker"), figures, folds)
        if question and _has_cards(question.attacker):
            attacker = question.attack.attacker
            facts = [_("skill %(skill)s") % {"skill": attacker.skill}, *_luck(attacker.luck)]
            facts += [_("can make critical attacks")] * attacker.criticals
            self._sum_up(section, facts, _sources(question.attacker, _OF_AN_ATTACKER), "attacker")
        return self._with_reset(section, bool(self._sheet.unit("attacker")))

    def _weapon(self, root: str, title: str, question: Question | None) -> Section:
        kit = self._kit
        section = Section(kit.control(root), title, weapon_figures(kit, root, question), weapon_folds(kit, root))
        if question:
            attack, weapon, mod = question.attack, question.weapon, question.mod
            strike = attack.arm.strike
            sources = [
                change_text(change)
                for change in question.attacker.changes
                if change.bonus.do in ("die", "damage")
                and weapon.skill in (change.bonus.weapons or [weapon.skill])
                and not weapon.mine
            ]
            if mod:
                sources.append(
                    _("%(source)s: %(bonus)s") % {"source": name_of(mod), "bonus": " · ".join(describe(mod))}
                )
            one_on_one = attack._replace(target=attack.target._replace(outnumbered=False))
            if (dice := one_on_one.dice_of(strike, 1)) != strike.dice:
                sources.append(_("Strength’s black die"))
            if weapon.slug or sources:
                facts = [damage_text(strike.by_type), dice_text(dice)]
                self._sum_up(section, [*facts, *map(special_text, strike.specials)], sources, root)
        if root == "compare":
            section.buttons.append(kit.button("remove", root, _("Stop comparing"), "add.compare"))
        return self._with_reset(section, bool(self._sheet.weapon(root)))

    def _target(self, question: Question | None) -> Section:
        kit = self._kit
        section = Section(
            kit.control("target"), _("Target"), models.target_figures(kit), models.target_folds(kit, question)
        )
        if question and _has_cards(profile := question.targets[0]):
            target, sources = question.attack.target, _sources(profile, _OF_A_TARGET)
            facts = [
                _("health %(health)s") % {"health": target.health},
                protection_text(target.protection, target.immune),
            ]
            suit = profile.model.power_armor
            for card in (profile.model.armor, suit if suit and suit.slug else None):
                if card:
                    sources.append(
                        _("%(source)s: %(bonus)s") % {"source": name_of(card), "bonus": protection_text(card)}
                    )
            self._sum_up(section, [*facts, *_luck(target.luck)], sources, "target")
        return self._with_reset(section, bool(self._sheet.unit("target")))

    def _situation(self) -> Section:
        kit = self._kit
        bands = [("short", pgettext("range", "Short")), ("long", pgettext("range", "Long"))]
        covers = [(str(count), str(count)) for count in range(_MOST_COVER_OFFERED + 1)]
        figures = [
            kit.row("cover", _("Cover crossed"), covers),
            kit.row("band", _("Range band"), bands, "half"),
            kit.number("actions", _("Actions to count"), 6, low=1, high=MAX_ACTIONS),
        ]
        if self._sheet.value("band") == "long":
            figures += map(kit.about, same_dice_note(kit, "weapon"))
        return Section(Control("situation", ""), _("Situation"), figures, [models.area_fold(kit)])

    def _sum_up(self, section: Section, facts: list[str], sources: list[str], root: str) -> None:
        section.final, section.sources = capitalized(" · ".join(facts)), sources
        then_focus = {"attacker": "skill", "target": "health"}.get(root, "damage")
        section.buttons.append(self._kit.button("type", root, _("Turn into typed figures"), f"{root}.{then_focus}"))

    def _with_reset(self, section: Section, has_card: bool) -> Section:
        root = section.control.name
        if has_card and self._sheet.typed_over(root):
            label, then_focus = _("Back to the card’s figures"), section.figures[0].control.name
            section.buttons.insert(0, self._kit.button("reset", root, label, then_focus))
        return section

    def _add_the_rest(self) -> None:
        """A link may hold any field of a request. Those with no control of their own are shown by their paths."""
        placed = {"pack", "explain", *(each.control.name for section in self.sections for each in section.walk())}
        names = dict.fromkeys(name for name in (*self._fields.state, *self._fields.errors()) if name not in placed)
        if rest := [self._kit.text(name, name) for name in names if holds(name) not in ("object", "objects")]:
            fold = self._kit.fold("rest", _("More from the link"), rest)
            fold.said = str(len(rest))
            self.sections[-1].folds.append(fold)


def _has_cards(profile: Profile) -> bool:
    model = profile.model
    return bool(model.unit.slug or profile.changes or model.armor or (model.power_armor and model.power_armor.slug))


def _sources(profile: Profile, kinds: tuple[str, ...]) -> list[str]:
    changes = [each for each in profile.changes if each.bonus.do in kinds and each.bonus.by != 0]
    return [change_text(each) for each in changes if each.bonus.to != "falls"]


def _luck(tokens: int) -> list[str]:
    return [_("luck %(tokens)s") % {"tokens": tokens}] * bool(tokens)
