from tests.roster.edit.conftest import author, empty, ground, outsider, secret  # noqa: F401
