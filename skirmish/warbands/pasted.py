"""What the import box holds: a warband's text, or a link to a warband shared on this site."""

from collections.abc import Collection

from core.faults import Fault
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.shares import WARBAND_LINKS, shares
from skirmish.warbands.text.read import ReadWarband, read_warband
from teambuilder.common.text import MAX_TEXT, LineFault


def read_pasted(text: str, chosen: SkirmishCatalogue | None, own_hosts: Collection[str]) -> ReadWarband:
    """A link counts only if no unit is named around it. It brings its own pack, and its notes."""

    def refused(line: int, fault: Fault) -> ReadWarband:
        return ReadWarband(
            read_warband("", PackRepository(), chosen).lineup, [LineFault(line, fault)], [], is_partial=True
        )

    if len(text) > MAX_TEXT:
        return refused(1, Fault("too_long", details={"max_length": MAX_TEXT}))
    read = read_warband(text, PackRepository(), chosen)
    if read.lineup.units or not (link := WARBAND_LINKS.follow(text, own_hosts, shares)):
        return read
    line, shared = link
    if isinstance(shared, Fault):
        return refused(line, shared)
    errors, warnings = ([LineFault(line, fault) for fault in faults] for faults in shared.verdict)
    return ReadWarband(shared, errors, warnings)
