"""Shared warbands. A draft can be shared too, and its page marks its faults."""

from teambuilder.shares import Shares
from teambuilder.skirmish.snapshot import Snapshot
from teambuilder.skirmish.team import Lineup

shares = Shares[Lineup](
    "skirmish", lambda lineup: Snapshot.of(lineup).text, lambda text, catalogue: Snapshot.from_text(text).on(catalogue)
)
