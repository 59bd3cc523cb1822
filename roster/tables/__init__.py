"""Packs as spreadsheets: a workbook for a whole pack, or one table of it."""

import sys
from importlib import import_module

# openpyxl loads Pillow if it can, for a workbook's images. None is read here, so every worker is spared that memory.
if "PIL" not in sys.modules:
    sys.modules["PIL"] = None  # type: ignore[assignment]
    import_module("openpyxl")
    del sys.modules["PIL"]
