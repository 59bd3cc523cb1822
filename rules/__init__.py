import core  # noqa: F401 (it selects the compiled engine, which must come before any import of the engine)
