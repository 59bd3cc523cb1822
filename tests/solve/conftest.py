from tests.page.conftest import submit, visit  # noqa: F401
from tests.teams.conftest import outsider, owner  # noqa: F401
