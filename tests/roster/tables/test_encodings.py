"""Tables as Excel saves them, on Windows and on a Mac."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from core.decoding import decode, decode_text
from core.faults import InvalidInput
from tests.roster.tables.sheets import loaded, upload, workbook

SKILLS = "Nom;Type;Catégorie;Puissance;UT\rÉpée gelée;Feu;Physique;90;10\rSève amère;Feu;Spéciale;60;15\r"
ITEMS = "Nom;Description\r\nFiole;Soigne un héros « épuisé »\r\n"


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252", "utf-16", "utf-32", "utf-8"])
def test_accents_are_read_in_each_encoding(encoding):
    assert [skill["name"] for skill in loaded(SKILLS.encode(encoding))["skills"][2:]] == ["Épée gelée", "Sève amère"]
    item = loaded(ITEMS.encode(encoding), content_of="items")["items"][-1]
    assert item["description"] == "Soigne un héros « épuisé »"


@pytest.mark.parametrize("text", ["Name,HP\nBraise,−10", "Name\nМеч 2", "Nom\nÉpée"])
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode_text(text.encode()) == decode_text(text.encode("utf-8-sig")) == text


@pytest.mark.parametrize("name", ["Déluge", "Éclair", "Cœur", "Défenseur", "Pompe à goudron", "Déjà roussie"])
@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252"])
def test_one_accent_is_enough(name, encoding):
    assert decode((text := f"Nom;Type;Puissance\r\n{name};Feu;90\r\n").encode(encoding)).text == text


def test_a_lone_capital_accent_from_windows_is_not_taken_for_a_macs():
    assert decode("Nom;Type\r\nÉmaillage;Feu\r\n".encode("cp1252")).text == "Nom;Type\r\nÉmaillage;Feu\r\n"


def test_utf_8_with_a_stray_byte_is_refused_at_its_line():
    with pytest.raises(InvalidInput) as refusal:
        decode_text("Nom\nÉpée gelée\n".encode() + b"Caf\xe9\n")
    assert [(fault.code, fault.details["line"]) for fault in refusal.value.faults] == [("encoding", 3)]


def test_a_guessed_encoding_is_told():
    assert [note.message[:31] for note in upload(SKILLS.encode("mac_roman")).notes] == [
        "This file was read as Mac Roman"
    ]
    assert upload(SKILLS).notes == []


def test_a_strict_open_xml_workbook_loads():
    usual = ZipFile(BytesIO(workbook(Skills=[["Name", "Power"], ["Flame Jet", 95]])))
    with ZipFile(content := BytesIO(), "w") as strict:
        for name in usual.namelist():
            part = usual.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for family in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                part = part.replace(b"schemas.openxmlformats.org/%s/2006" % family, b"purl.oclc.org/ooxml/%s" % family)
            strict.writestr(name, part)
    assert loaded(content.getvalue(), "strict.xlsx")["skills"][0]["power"] == 95
