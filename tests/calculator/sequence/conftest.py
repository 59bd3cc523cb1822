from tests.calculator.page.conftest import submit, visit  # noqa: F401
