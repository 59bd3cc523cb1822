"""What the import box holds: a warband's text, or a link to a warband shared on this site."""

from collections.abc import Collection

from rules.faults import Fault
from rules.packs.shelf import Shelf
from rules.packs.skirmish.catalogue import SkirmishCatalogue
from teambuilder.skirmish.shares import shares
from teambuilder.skirmish.text.read import ReadWarband, read_warband
from teambuilder.text.links import WARBAND_LINKS
from teambuilder.text.reader import MAX_TEXT, LineFault


def read_pasted(text: str, chosen: SkirmishCatalogue | None, own_hosts: Collection[str]) -> ReadWarband:
    """A link counts only if no unit is named around it. It brings its own pack, and its notes."""

    def refused(line: int, fault: Fault) -> ReadWarband:
        return ReadWarband(read_warband("", Shelf(), chosen).lineup, [LineFault(line, fault)], [], is_partial=True)

    if len(text) > MAX_TEXT:
        return refused(1, Fault("too_long", details={"max_length": MAX_TEXT}))
    read = read_warband(text, Shelf(), chosen)
    if read.lineup.units or not (link := WARBAND_LINKS.follow(text, own_hosts, shares)):
        return read
    line, shared = link
    if isinstance(shared, Fault):
        return refused(line, shared)
    errors, warnings = ([LineFault(line, fault) for fault in faults] for faults in shared.verdict)
    return ReadWarband(shared, errors, warnings)
