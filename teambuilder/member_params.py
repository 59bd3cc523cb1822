"""Team members written into an address, each as its `Build.key`. A `~` and its nickname may follow."""

from collections.abc import Iterable

from django.core.exceptions import BadRequest

from core.schemas import JsonDict
from rules.build_keys import read_key
from rules.catalogue import Catalogue
from teambuilder.lineup import Lineup, Member, check_team
from teambuilder.schemas import TeamRequest


def member_param(member: Member) -> str:
    return f"{member.build.key}~{member.nickname or ''}"


def read_member_params(texts: Iterable[str], catalogue: Catalogue) -> Lineup:
    """Read what `member_param` or `Build.key` wrote. Raises `InvalidInput` if the team breaks a rule of the pack."""
    try:
        given = TeamRequest.model_validate({"members": [_fields(text) for text in texts]})
    except ValueError:  # which includes pydantic's errors
        raise BadRequest from None
    return check_team(given, catalogue)


def _fields(text: str) -> JsonDict:
    parts = read_key(text)
    return {
        "hero": parts.hero,
        "item": parts.item or None,
        "trait": parts.trait or None,
        "points": {stat: int(spent) for stat, spent in parts.points.items()},
        "skills": parts.skills,
        "nickname": parts.suffix or None,
    }
