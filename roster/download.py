"""Writing a pack as a file, for `dumppack` and the download links."""

from packs.canonical import document_of
from packs.catalogue import AnyCatalogue
from packs.files import MAX_BYTES, SOURCE_COMMENT, SOURCE_KEY, file_text
from roster.tables import xlsx
from roster.tables.write import pack_sheets

MEDIA_TYPES = {
    ".xlsx": xlsx.MEDIA_TYPE,
    ".yaml": "application/yaml",
    ".yml": "application/yaml",
    ".json": "application/json",
}


def pack_file(catalogue: AnyCatalogue, suffix: str) -> bytes:
    """Return a file that loads back as the same revision, and names it unless that would make the file too large."""
    if suffix == ".xlsx":
        return xlsx.write_xlsx(pack_sheets(catalogue))
    document = document_of(catalogue.pack)
    if suffix == ".json":
        named = file_text({SOURCE_KEY: catalogue.pinned} | document, suffix).encode()
    else:
        named = f"{SOURCE_COMMENT}{catalogue.pinned}\n{file_text(document, suffix)}".encode()
    return named if len(named) <= MAX_BYTES else file_text(document, suffix).encode()
