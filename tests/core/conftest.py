from tests.teambuilder.conftest import outsider, owner, team

__all__ = ["outsider", "owner", "team"]
