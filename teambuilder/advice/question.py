"""What a page of advice is asked about. Its address holds the builds, so the answer ignores later edits of the team."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.urls import reverse

from core.owners.device import device_of
from core.pages.codes import is_code
from core.pages.links import Pair, encode
from core.pages.responses import int_or_zero
from rules.catalogue import Catalogue
from rules.engine.terms import TEAM_SIZE
from rules.sets import Build, sets_of
from teambuilder.against import Against
from teambuilder.member_params import read_member_params
from teambuilder.store import store


class Question(NamedTuple):
    against: Against
    builds: Sequence[Build]  # the team
    place: int  # of the member to change, from 0, or of the first empty place
    team_key: str = ""  # of the visitor's own team, which can take the advice

    @classmethod
    def read(cls, request: HttpRequest, catalogue: Catalogue) -> "Question":
        """Read the address, where `hero` stands for a team of that hero's first set. Raises `InvalidInput`."""
        given = request.GET
        builds = read_builds(given.get("members", ""), catalogue)
        if not builds and (hero := catalogue.heroes.get(given.get("hero", ""))):
            builds = [sets_of(catalogue, hero)[0].build]
        place = int_or_zero(given.get("member")) - 1 if "member" in given else len(builds)
        if not 0 <= place <= len(builds):
            raise BadRequest
        key = given.get("team", "")
        is_own = is_code(key) and store.teams_of(device_of(request).owner).filter(key=key).exists()
        return cls(Against.read(request, catalogue, given), builds, place, key if is_own else "")

    @property
    def catalogue(self) -> Catalogue:
        return self.against.catalogue

    @property
    def build(self) -> Build | None:
        """The member that the question is about, or `None` for the first empty place."""
        return self.builds[self.place] if self.place < len(self.builds) else None

    @property
    def others(self) -> list[Build]:
        return [build for place, build in enumerate(self.builds) if place != self.place]

    @property
    def pairs(self) -> list[Pair]:
        pairs: list[Pair] = [("pack", self.catalogue.pinned), ("members", write_builds(self.builds))]
        pairs += [("member", self.place + 1)] if self.build else []
        pairs += [("team", self.team_key)] if self.team_key else []
        return [*pairs, *self.against.pairs]

    def address(self, view: str, *more: Pair) -> str:
        return f"{reverse(view)}?{encode([*self.pairs, *more])}"

    @property
    def editor_address(self) -> str:
        query = encode([("member", min(self.place + 1, TEAM_SIZE)), *self.against.pairs])
        return f"{reverse('team', args=[self.team_key])}?{query}"


def write_builds(builds: Iterable[Build]) -> str:
    return ",".join(build.key for build in builds)


def read_builds(text: str, catalogue: Catalogue) -> list[Build]:
    """Read what `write_builds` wrote, for a team at most. Raises `InvalidInput`."""
    return [member.build for member in read_member_params(filter(None, text.split(",")), catalogue).members]
