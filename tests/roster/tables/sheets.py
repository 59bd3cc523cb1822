"""Ways to upload a table, and to read what comes of it."""

from io import BytesIO

from openpyxl import Workbook

from packs.canonical import pack_as_dict
from packs.check import check_pack
from roster.tables.read import Options
from roster.upload import read_upload
from tests.packs.samples import small


def before():
    return pack_as_dict(check_pack(small()))


def upload(content, name=None, content_of=None, **options):
    """Into the small pack. By default the file is named as a workbook if it is a zip file, and else as CSV."""
    name = name or ("table.xlsx" if content[:2] == b"PK" else "table.csv")
    return read_upload(
        name, content.encode() if isinstance(content, str) else content, before(), Options(content_of, **options)
    )


def loaded(content, name=None, **options):
    read = upload(content, name, **options)
    assert read.faults == []
    return pack_as_dict(read.candidate.catalogue.pack)


def refused(content, name=None, **options):
    """What is said, by where."""
    read = upload(content, name, **options)
    assert read.candidate is None
    return {fault.where: fault.message for fault in read.faults}


def revision_in(content, name, into=None):
    read = read_upload(name, content, into)
    assert read.faults == []
    return read.candidate.catalogue.revision


def workbook(merged=(), formats=None, **sheets):
    """Each sheet is a list of rows. Merged ranges, and number formats by cell, are for the last sheet."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for cell, number_format in (formats or {}).items():
        sheet[cell].number_format = number_format
    return saved(book)


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()
