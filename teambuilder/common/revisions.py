"""The revision of its pack that a stored team follows."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from packs.loading import any_catalogue_at
from packs.models import Revision
from packs.repository import MAX_PACK_TEXT_PER_REQUEST, is_open
from teambuilder.models import Team


def followed_revision(team: Team) -> Revision:
    """The current one. If the pack is somebody else's and private, the one that the team was saved with."""
    pack = team.revision.pack
    return pack.current if pack.current and is_open(pack.access) else team.revision


def with_catalogues(teams: Iterable[Team]) -> Iterator[tuple[Team, Any]]:
    """Each with the revision that it follows, smallest first, or with `None` once a page has loaded all that it may."""
    room = MAX_PACK_TEXT_PER_REQUEST
    in_order = sorted(teams, key=lambda team: (followed_revision(team).size, followed_revision(team).pk))
    for revision, group in groupby(in_order, followed_revision):
        room -= revision.size
        for team in group:
            yield team, any_catalogue_at(team.revision.pack.slug, revision.digest) if room >= 0 else None
