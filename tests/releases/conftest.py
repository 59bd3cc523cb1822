from tests.hosting.conftest import database, new_database, postgresql  # noqa: F401
