"""Files that are damaged or out of all proportion get a refusal, and never an error."""

import os
import random
import tracemalloc
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from packs.publish import candidate_of
from roster.download import pack_file
from roster.tables.delimited import write_csv
from roster.tables.write import chart_rows, entry_rows, pack_sheets
from tests.packs.samples import small
from tests.roster.tables.awkward_packs import NAMES, SLUGS
from tests.roster.tables.sheets import before, upload, workbook

MB = 1024 * 1024
SHEET = "xl/worksheets/sheet1.xml"
CATALOGUE = candidate_of(small()).catalogue
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 12))


def with_part(name, chunks, content=None):
    source, result = ZipFile(BytesIO(content or workbook(Heroes=[["Name", "HP"], ["braise", 1]]))), BytesIO()
    with ZipFile(result, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for other in source.namelist():
            if other != name:
                archive.writestr(other, source.read(other))
        with archive.open(name, "w") as part:
            for chunk in chunks:
                part.write(chunk)
    return result.getvalue()


def sheet(xml):
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return with_part(SHEET, [f'<worksheet xmlns="{namespace}"><sheetData>{xml}</sheetData></worksheet>'.encode()])


HUGE = {
    "large.csv": (lambda: b"a" * (10 * MB + 1), "10 MB"),
    "wide.csv": (lambda: b"Name,HP\n" + b"ab," * MB, "200 columns"),
    "long.csv": (lambda: b"Name,HP\n" + b"a,1\n" * 20_001, "20000 rows"),
    "lists.csv": (lambda: b"Name,HP,Skills\n" + (b"a,1," + b"a;" * 9000 + b"\n") * 200, "far more values"),
    "deep.json": (lambda: b"[" * MB, "nested"),
    "deep.yaml": (lambda: b"[" * MB, "nested"),
    "values.json": (lambda: b"[" + b"{}," * MB + b"{}]", "far more values"),
    "values.yaml": (lambda: b"- - 1\n" * MB, "far more values"),
    "entries.json": (lambda: b'{"items": [' + b"{}," * 20_000 + b"{}]}", "far more values"),
    "name.json": (lambda: ('{"heroes": [{"name": "' + "ﷺ" * MB + '"}]}').encode(), "60 characters"),
    "key.json": (lambda: ('{"types": [{"takes": {"' + "ﷺ" * MB + '": 1}}]}').encode(), "far more values"),
    "aliases.yaml": (lambda: b"a: &a [1, 1]\nb: [*a, *a]", "aliases"),
    "bomb.xlsx": (lambda: with_part(SHEET, [b" " * MB] * 81), "unpacks"),
    "deep.xlsx": (lambda: with_part(SHEET, [b"<a>" * MB]), "unpacks"),
    "token.xlsx": (lambda: with_part(SHEET, [b"<a>", b"a" * 5 * MB]), "unpacks"),
    "entities.xlsx": (lambda: with_part(SHEET, [b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>']), "damaged"),
    "far.xlsx": (lambda: sheet('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "20000 rows"),
    "row.xlsx": (lambda: sheet("<row>" + "<c/>" * MB + "</row>"), "unpacks"),
    "styles.xlsx": (lambda: with_part("xl/styles.xml", [b"<a>", b"<xf/>" * 200_000, b"</a>"]), "unpacks"),
    "cut.xlsx": (lambda: workbook(S=[["a"]])[:2000], "damaged"),
    "old.xls": (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as .xlsx"),
}


@pytest.mark.parametrize("name", HUGE)
def test_a_file_out_of_proportion_is_refused_in_little_memory(name):
    make, words = HUGE[name]
    content = make()
    tracemalloc.start()
    try:
        [fault] = upload(content, name).faults
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert words in fault.message
    assert peak < 64 * MB


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Name,HP,Atk\n" + "".join(f"h{n},x,x\n" for n in range(3000))),
        ("a.json", '{"game": "heroes", "heroes": [' + ",".join(['{"skills": [' + '"a",' * 999 + '"a"]}'] * 30) + "]}"),
        ("a.yaml", "a: 1\n" * 6000),
    ],
    ids=["csv", "json", "yaml"],
)
def test_reading_stops_after_5000_faults(name, content):
    assert upload(content, name).fault_count == 5000


def damaged(rng, content):
    content = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        start, other = rng.randrange(len(content)), rng.randrange(len(content))
        new = rng.choice((b"", rng.randbytes(1), rng.choice(NAMES).encode(), content[other : other + 20], b"0", b"\n"))
        content[start : start + rng.choice((0, 1, 8))] = new
    return bytes(content)


def shuffled(rng, rows):
    rows = [list(row) for row in rows]
    cells = [*(cell for row in rows for cell in row), *NAMES, *SLUGS, "do: [", "do: {a: 1}", "when: [[]]", 1e300]
    for _ in range(rng.randint(0, 3)):
        row = rng.choice(rows)
        row[rng.randrange(len(row))] = rng.choice(("", rng.choice(cells)))
    if rng.random() < 0.2:
        rows.insert(rng.randint(0, len(rows)), rng.choice((*rows, [], [rng.choice(cells)])))
    return rows


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_a_damaged_file_gives_a_pack_or_faults(seed):
    rng = random.Random(seed)
    kinds = ("heroes", "skills", "items", "types", "traits")
    tables = [chart_rows(CATALOGUE), *(entry_rows(CATALOGUE, kind, before()[kind]) for kind in kinds)]
    book = workbook(**{name: shuffled(rng, rows) for name, rows, _ in pack_sheets(CATALOGUE) if rng.random() < 0.8})
    part = rng.choice(ZipFile(BytesIO(book)).namelist())
    files = [(suffix, damaged(rng, pack_file(CATALOGUE, suffix))) for suffix in (".yaml", ".json")]
    files += [(".xlsx", book), (".xlsx", with_part(part, [damaged(rng, ZipFile(BytesIO(book)).read(part))], book))]
    for rows in tables:
        files += [(".csv", write_csv(shuffled(rng, rows), ";")), ("", damaged(rng, write_csv(rows, ",")))]
    for suffix, content in files:
        options = {"drops_the_rest": rng.random() < 0.3, "makes_types": rng.random() < 0.3}
        read = upload(content, f"a{suffix}", rng.choice((None, None, None, "chart", *kinds)), **options)
        assert (read.candidate is None) == bool(read.faults or read.questions)
        assert all(fault.message.encode() for fault in read.faults)
