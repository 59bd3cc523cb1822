"""Shared teams. Goals are no part of a share."""

from teambuilder.heroes.snapshot import Snapshot
from teambuilder.heroes.team import Lineup, without_goals
from teambuilder.shares import Shares

shares = Shares[Lineup](
    "heroes",
    lambda lineup: Snapshot.of(lineup._replace(members=without_goals(lineup.members))).text,
    lambda text, catalogue: Snapshot.from_text(text).on(catalogue),
)
