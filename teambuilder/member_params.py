"""Team members written into an address, as `hero~item~trait~points~skills~nickname`. The nickname may be left out."""

from collections.abc import Iterable

from django.core.exceptions import BadRequest

from core.schemas import JsonDict
from rules.catalogue import Catalogue
from rules.engine.terms import STATS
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
    hero, item, trait, points, skills, *nickname = text.split("~", 5)
    return {
        "hero": hero,
        "item": item or None,
        "trait": trait or None,
        "points": dict(zip(STATS, map(int, points.split(".")), strict=True)),
        "skills": skills.split(".") if skills else [],
        "nickname": "".join(nickname) or None,
    }
