from tests.workshop.conftest import author, empty, ground, outsider, secret  # noqa: F401
