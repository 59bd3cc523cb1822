from tests.calculator.page.conftest import visit  # noqa: F401
