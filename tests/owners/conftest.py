from tests.teams.conftest import outsider, owner, team

__all__ = ["outsider", "owner", "team"]
