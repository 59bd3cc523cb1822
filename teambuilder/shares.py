"""Shared teams. Goals are no part of a share."""

from teambuilder.common.shares import Shares
from teambuilder.snapshot import Snapshot
from teambuilder.team import Lineup, without_goals

shares = Shares[Lineup](
    "heroes",
    lambda lineup: Snapshot.of(lineup._replace(members=without_goals(lineup.members))).text,
    lambda text, catalogue: Snapshot.from_text(text).on(catalogue),
)
