"""The text form of a warband. docs/warband-api.md describes it."""
