"""The text form of a warband. docs/formats.md describes it."""
