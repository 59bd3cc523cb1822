"""Shared warbands. A draft can be shared too, and its page marks its faults."""

from skirmish.warbands.snapshot import Snapshot
from skirmish.warbands.team import Lineup
from teambuilder.common.shares import ShareLinks, ShareStore

shares = ShareStore[Lineup](
    "skirmish", lambda lineup: Snapshot.of(lineup).text, lambda text, catalogue: Snapshot.from_text(text).on(catalogue)
)
WARBAND_LINKS = ShareLinks(
    "/w/", "/api/v1/skirmish/warbands/shares/", "/warbands/", "foreign_warband_link", "private_warband_link"
)
