"""Ways to upload a table, and to read what comes of it."""

from io import BytesIO

from openpyxl import Workbook

from packs.canonical import pack_as_dict
from packs.check import check_pack
from roster.menus import menu_key
from roster.tables.read import Options
from roster.upload import read_upload
from tests.packs.samples import small


def before():
    return pack_as_dict(check_pack(small()))


def answers(**choices):
    """As `loadpack`'s flags: `column={"Vigueur": "HP"}`, or `skip_rows="3"`."""
    given = {topic: each if isinstance(each, dict) else {"": each} for topic, each in choices.items()}
    return {
        menu_key(topic.replace("_", "-"), "", subject): answer
        for topic, each in given.items()
        for subject, answer in each.items()
    }


def upload(content, name=None, content_of=None, drops_the_rest=False, makes_types=False, into=None, **choices):
    """Into the small pack. By default the file is named as a workbook if it is a zip file, and else as CSV."""
    name = name or ("table.xlsx" if content[:2] == b"PK" else "table.csv")
    options = Options(content_of, drops_the_rest, makes_types, answers(**choices))
    return read_upload(name, content.encode() if isinstance(content, str) else content, into or before(), options)


def said(read):
    """The questions and the faults, by where."""
    return {menu.where: menu.question for menu in read.questions} | {each.where: each.message for each in read.faults}


def loaded(content, name=None, **options):
    read = upload(content, name, **options)
    assert said(read) == {}
    return pack_as_dict(read.candidate.catalogue.pack)


def refused(content, name=None, **options):
    read = upload(content, name, **options)
    assert read.candidate is None
    return said(read)


def revision_in(content, name, into=None):
    read = read_upload(name, content, into)
    assert said(read) == {}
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
