from rules.packs.base import AnyCatalogue
from rules.packs.canonical import document_of
from rules.packs.files import MAX_BYTES, SOURCE_COMMENT, file_text
from rules.packs.tables import xlsx
from rules.packs.tables.write import pack_sheets

MEDIA_TYPES = {
    ".xlsx": xlsx.MEDIA_TYPE,
    ".yaml": "application/yaml",
    ".yml": "application/yaml",
    ".json": "application/json",
}


def pack_file(catalogue: AnyCatalogue, suffix: str) -> bytes:
    """It loads back as the same revision. A workbook and YAML name that revision; JSON has no room for a comment."""
    if suffix == ".xlsx":
        return xlsx.write_xlsx(pack_sheets(catalogue))
    text = file_text(document_of(catalogue.pack), suffix).encode()
    stamp = f"{SOURCE_COMMENT}{catalogue.pinned}\n".encode()
    return stamp + text if suffix != ".json" and len(stamp + text) <= MAX_BYTES else text
