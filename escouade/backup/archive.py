"""The backup file: a zip of a manifest and a SQLite database. docs/hosting.md describes it."""

import errno
import hashlib
import json
import os
import shutil
import tempfile
import zlib
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils import timezone

FORMAT = 1
_MANIFEST, _DATABASE = "escouade-backup.json", "escouade.sqlite3"
# zipfile raises any of these, by where the damage falls.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except _DAMAGE:
        return False


def pack(database: Path, path: Path) -> None:
    """An earlier file of that name stays whole until this one is. Only its owner can read it."""
    manifest = {
        "format": FORMAT,
        "version": version("escouade"),
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "sha256": _digest(database),
    }
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w+b") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                archive.writestr(_MANIFEST, json.dumps(manifest, indent=2))
                archive.write(database, _DATABASE)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def unpack(path: Path, database: Path) -> None:
    damaged = CommandError(f"{path} is damaged, or is not a backup of Escouade. Nothing was changed.")
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                manifest = json.loads(archive.read(_MANIFEST))
                if manifest["format"] > FORMAT:
                    raise from_a_later_version(path)
                with archive.open(_DATABASE) as packed, database.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                expected = manifest["sha256"]
        except _DAMAGE:
            raise damaged from None
        except OSError as error:
            raise (damaged if error.errno in (None, errno.EINVAL) else error) from None  # a seek to a damaged offset
    if _digest(database) != expected:
        raise damaged


def from_a_later_version(what: object) -> CommandError:
    return CommandError(f"{what} comes from a later version of Escouade: upgrade this one first. Nothing was changed.")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
