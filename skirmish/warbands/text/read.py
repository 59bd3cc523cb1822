"""Read a pasted text or share link into a warband. What cannot be read is reported with its line."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.faults import Fault
from core.wording.names import localized
from packs.names import Suggester
from packs.repository import PackRepository
from skirmish.engine.warband import USUAL_BUDGETS
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK, SkirmishCatalogue
from skirmish.warbands.lineup import WarbandLineup, check_warband
from skirmish.warbands.schemas import WarbandRequest
from skirmish.warbands.store import WARBAND_LINKS, shares
from skirmish.warbands.text.labels import split_label
from skirmish.warbands.text.reader import WarbandReader
from teambuilder.common.text import MAX_LINE, MAX_TEXT, LineFault, sorted_by_line, split_lines


class ParsedWarband(NamedTuple):
    lineup: WarbandLineup
    errors: list[LineFault]
    warnings: list[LineFault]
    is_partial: bool = False  # something was left out; its other errors only make it a draft


def read_warband(
    text: str, repository: PackRepository, chosen: SkirmishCatalogue | None = None, default: str = DEFAULT_SKIRMISH_PACK
) -> ParsedWarband:
    """Read a text on the `chosen` pack, or else on the one that the text names, or else on the `default` one."""
    line, named = _pack_named(text, repository)
    catalogue = chosen or (named if isinstance(named, SkirmishCatalogue) else None)
    read = read_with_catalogue(text, catalogue or repository.require(SkirmishCatalogue, default), repository.suggester)
    if isinstance(named, Fault) and not chosen:
        return read._replace(
            errors=sorted_by_line([LineFault(line, named.under("pack"))], read.errors), is_partial=True
        )
    if chosen and named and (isinstance(named, Fault) or named.slug != chosen.slug):
        other = Fault("other_pack", ("pack",), {"pack": localized(chosen.pack.name)})
        return read._replace(warnings=sorted_by_line([LineFault(line, other)], read.warnings))
    return read


def read_with_catalogue(text: str, catalogue: SkirmishCatalogue, suggester: Suggester) -> ParsedWarband:
    """Read a text on this catalogue, whatever pack the text names."""
    reader = WarbandReader(catalogue, suggester)
    reader.read(text)
    budget = USUAL_BUDGETS[0] if reader.budget is None else reader.budget
    units = tuple(raw.request for raw in reader.raw_members)
    checked = check_warband(WarbandRequest(name=reader.name, budget=budget, units=units), catalogue, suggester)

    def placed(faults: list[Fault]) -> Iterator[LineFault]:
        return (LineFault(_line_of(fault, reader), fault) for fault in faults)

    errors = sorted_by_line(reader.errors, placed(checked.errors))
    warnings = sorted_by_line(reader.warnings, _differences(reader, checked.lineup), placed(checked.warnings))
    return ParsedWarband(checked.lineup, errors, warnings, bool(reader.errors))


def _pack_named(text: str, repository: PackRepository) -> tuple[int, SkirmishCatalogue | Fault | None]:
    """Return the line that names a pack, as “Name (slug)” or either alone, and that pack."""
    for line in split_lines(text):
        part, value = split_label(line.body)
        if part == "pack" and value and len(line.typed) <= MAX_LINE:
            slug = value[:-1].rpartition("(")[2].strip() if value.endswith(")") else value
            found = repository.find_latest(SkirmishCatalogue, slug)
            if isinstance(found, Fault) and not isinstance(by_name := repository.find(SkirmishCatalogue, value), Fault):
                found = by_name
            return line.number, found
    return 1, None


def _line_of(fault: Fault, reader: WarbandReader) -> int:
    if len(fault.path) > 1:
        lines, path = reader.raw_members[int(fault.path[1])].lines, fault.path[2:]
        return lines.get(path) or lines.get(path[:2]) or lines[()]
    first = reader.raw_members[0].lines[()]
    return reader.lines.get("budget", first) if fault.path == ("budget",) else first


def _differences(reader: WarbandReader, lineup: WarbandLineup) -> Iterator[LineFault]:
    """Warn where the text's costs or faction differ from those of its cards: it may have lost a line."""
    warband, lines = lineup.warband, reader.lines
    costs = [(lines.get("total"), reader.total, warband.cost)]
    for raw, squad in zip(reader.raw_members, lineup.units, strict=True):
        costs.append((raw.lines.get(("cost",)), raw.cost, warband.cost_of(squad)))
    for line, given, cost in costs:
        if line and given not in (None, cost):
            yield LineFault(line, Fault("cost_differs", details={"given": given, "cost": cost}))
    if reader.faction and reader.faction != (warband.faction and warband.faction.slug):
        yield LineFault(lines["faction"], Fault("faction_differs"))
    if reader.raw_members and reader.budget is None:
        yield LineFault(lines.get("budget", 1), Fault("no_budget", ("budget",), {"budget": lineup.budget}))
    if not reader.raw_members and not reader.errors:
        yield LineFault(1, Fault("no_unit"))


def read_pasted(text: str, chosen: SkirmishCatalogue | None, own_hosts: Collection[str], default: str) -> ParsedWarband:
    """Read the import box: a text, or a share link with no unit around it, which brings its own pack and notes."""

    def refused(line: int, fault: Fault) -> ParsedWarband:
        return ParsedWarband(
            read_warband("", PackRepository(), chosen, default).lineup, [LineFault(line, fault)], [], is_partial=True
        )

    if len(text) > MAX_TEXT:
        return refused(1, Fault("too_long", details={"max_length": MAX_TEXT}))
    read = read_warband(text, PackRepository(), chosen, default)
    if read.lineup.units or not (link := WARBAND_LINKS.follow(text, own_hosts, shares)):
        return read
    line, shared = link
    if isinstance(shared, Fault):
        return refused(line, shared)
    errors, warnings = ([LineFault(line, fault) for fault in faults] for faults in shared.faults)
    return ParsedWarband(shared, errors, warnings)
