"""Write a warband as text, in the active language. It reads back as the same warband, apart from its notes."""

from collections.abc import Iterator

from core.entry import PackEntry
from core.wording.names import localized, name_of
from packs.names import Suggester
from packs.repository import public_name
from skirmish.engine.warband import Squad
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.store import unit_fields
from skirmish.warbands.text.labels import LineKind, caps_amount, label_text, labelled
from skirmish.warbands.text.reader import WarbandReader


def write_warband(lineup: WarbandLineup) -> str:
    warband, catalogue = lineup.warband, lineup.catalogue
    head = [f"=== {lineup.name} ==="] * bool(lineup.name)
    head.append(labelled("pack", f"{localized(catalogue.pack.name)} ({public_name(catalogue)})"))
    if faction := warband.faction:
        forms = [labelled("faction", name) for name in (name_of(faction), faction.slug)]
        head.append(forms[0] if _read(forms[0], lineup).faction == faction.slug else forms[1])
    head += [labelled("budget", caps_amount(lineup.budget)), labelled("total", caps_amount(warband.cost))]
    return "\n\n".join(["\n".join(head), *(_unit_block(squad, lineup) for squad in lineup.units)]) + "\n"


def example() -> str:
    """Return an outline of the text form, for an empty import box."""
    cards = [labelled("weapon", f"… + {label_text('mod')}"), labelled("armor", "…")]
    unit = "\n- ".join([f"3× {label_text('nickname')} ({label_text('unit')})", *cards])
    return f"{labelled('budget', '500')}\n\n{unit}"


def _read(text: str, lineup: WarbandLineup) -> WarbandReader:
    reader = WarbandReader(lineup.catalogue, Suggester(scans=0))
    reader.read(text)
    return reader


def _unit_block(squad: Squad, lineup: WarbandLineup) -> str:
    """Write a unit in the usual form, unless a nickname or a name would make it read back as something else."""
    cost = lineup.warband.cost_of(squad)
    wanted = [(unit_fields(squad), cost)]
    for is_nickname_apart in (False, True):
        block = "\n".join(_usual_lines(squad, cost, is_nickname_apart))
        read = _read(block, lineup)
        is_misread = read.errors or read.warnings or read.lines or read.name
        if (
            not is_misread
            and [(raw.request.model_dump(mode="json", exclude_defaults=True), raw.cost) for raw in read.raw_members]
            == wanted
        ):
            return block
    return "\n".join(_explicit_lines(squad, cost))


def _usual_lines(squad: Squad, cost: int, is_nickname_apart: bool) -> Iterator[str]:
    unit, nickname = name_of(squad.model.unit), squad.nickname
    header = f"{nickname} ({unit})" if nickname and not is_nickname_apart else unit
    yield f"{squad.models}× " * (squad.models > 1) + f"{header} [{caps_amount(cost)}]"
    if nickname and is_nickname_apart:
        yield "- " + labelled("nickname", nickname)
    yield from [f"- {label_text('heroic')}"] * squad.model.heroic
    for part, card, mod in _cards(squad):
        yield "- " + labelled(part, name_of(card) + (f" + {name_of(mod)}" if mod else ""))


def _explicit_lines(squad: Squad, cost: int) -> Iterator[str]:
    """Write a unit with a label and a slug on each line, which cannot be misread."""
    yield labelled("unit", squad.model.unit.slug)
    if squad.nickname:
        yield "- " + labelled("nickname", squad.nickname)
    yield "- " + labelled("models", str(squad.models))
    yield "- " + labelled("cost", caps_amount(cost))
    yield from [f"- {label_text('heroic')}"] * squad.model.heroic
    for part, card, mod in _cards(squad):
        yield "- " + labelled(part, card.slug)
        if mod:
            yield "- " + labelled("mod", mod.slug)


def _cards(squad: Squad) -> Iterator[tuple[LineKind, PackEntry, PackEntry | None]]:
    """Yield each card of a unit with its label and its mod. A draft may have a mod with no armor to go on."""
    model = squad.model
    if model.leader:
        yield "leader", model.leader, None
    worn: tuple[tuple[LineKind, PackEntry | None, LineKind, PackEntry | None], ...] = (
        ("armor", model.armor, "armor_mod", model.armor_mod),
        ("power_armor", model.power_armor, "suit_mod", model.suit_mod),
    )
    for part, card, mod_part, mod in worn:
        if card:
            yield part, card, mod
        elif mod:
            yield mod_part, mod, None
    yield from (("weapon", weapon, mod) for weapon, mod, _is_own in squad.listed)
    yield from (("item", item, None) for item in model.items)
