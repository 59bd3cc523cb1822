from tests.calculator.page.conftest import submit, visit  # noqa: F401
from tests.teambuilder.conftest import outsider, owner  # noqa: F401
