"""The words of the text form. They are a file format, so no translation may change them."""

from typing import Literal

from core.schemas import Names
from core.wording.names import localized
from packs.names import fold
from teambuilder.common.text import cut_label, nearest_word

WarbandLineKind = Literal["warband", "name", "pack", "faction", "budget", "total"]
CardLineKind = Literal["leader", "armor", "power_armor", "weapon", "item", "mod", "armor_mod", "suit_mod"]
LineKind = Literal[WarbandLineKind, CardLineKind, "unit", "nickname", "models", "heroic", "cost"]

# Each label in English, then in French, then other spellings that are only read.
_LABELS: dict[LineKind, tuple[str, ...]] = {
    "warband": ("Warband", "Bande"),
    "name": ("Name", "Nom"),
    "pack": ("Pack", "Pack"),
    "faction": ("Faction", "Faction"),
    "budget": ("Budget", "Budget"),
    "total": ("Total", "Total", "Total cost", "Coût total"),
    "unit": ("Unit", "Unité"),
    "nickname": ("Nickname", "Surnom"),
    "models": ("Models", "Figurines", "Model", "Figurine"),
    "cost": ("Cost", "Coût"),
    "heroic": ("Heroic", "Héroïque"),
    "leader": ("Leader", "Chef", "Leader card", "Carte Chef"),
    "armor": ("Armor", "Armure", "Armour"),
    "power_armor": ("Power armor", "Armure assistée", "Power armour"),
    "weapon": ("Weapon", "Arme", "Weapons", "Armes"),
    "item": ("Item", "Objet", "Items", "Objets"),
    "mod": ("Mod", "Mod", "Mods"),
    "armor_mod": ("Armor mod", "Mod d’armure", "Armour mod"),
    "suit_mod": ("Power armor mod", "Mod d’armure assistée", "Power armour mod", "Suit mod"),
}
_BY_FOLDED_LABEL = {fold(label): (part, label) for part, labels in _LABELS.items() for label in labels}
YES_OR_NO = {"": True, "yes": True, "oui": True, "true": True, "no": False, "non": False, "false": False}


def label_text(part: LineKind) -> str:
    return _localized(*_LABELS[part][:2])


def labelled(part: LineKind, value: str) -> str:
    # An ordinary space before a French colon: this text goes through editors and other programs.
    return label_text(part) + _localized(": ", " : ") + value


def caps_amount(figure: int) -> str:
    return f"{figure} {_localized('cap', 'capsule')}{_localized('s' * (figure != 1), 's' * (figure > 1))}"


def kind_of_label(label: str | None) -> LineKind | None:
    found = _BY_FOLDED_LABEL.get(fold(label or ""))
    return found[0] if found else None


def split_label(text: str) -> tuple[LineKind | None, str]:
    label, value = cut_label(text)
    return kind_of_label(label), value


def nearest_label(typed: str) -> str | None:
    near = nearest_word(typed, _BY_FOLDED_LABEL)
    return _BY_FOLDED_LABEL[near][1] if near else None


def _localized(english: str, french: str) -> str:
    return localized(Names.model_construct(en=english, fr=french))
