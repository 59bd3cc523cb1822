"""French is complete, and true to its source."""

import ast
import gettext
import inspect
import io
import re
from collections import Counter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

from core.wording import faults
from rules.wording import faults as hero_faults
from skirmish.wording import faults as skirmish_faults
from tests.conftest import PACKAGES, ROOT

PO = ROOT / "locale" / "fr" / "LC_MESSAGES" / "django.po"
PLACEHOLDER = re.compile(r"%\(\w+\)s|%%")


@pytest.fixture(scope="module")
def french():
    with PO.open("rb") as file:
        return {(message.context, message.id): message for message in read_po(file) if message.id}


def forms(text):
    return (text,) if isinstance(text, str) else text


def marked_in_source():
    sources = [path.read_text("utf-8") for app in PACKAGES for path in (ROOT / app).rglob("*.py")]
    for path in (ROOT / "templates").rglob("*.html"):
        sources.append("\n".join(line.strip() for line in templatize(path.read_text("utf-8")).splitlines()))
    keywords = DEFAULT_KEYWORDS | {"gettext_noop": None}
    return {
        (context, text)
        for source in sources
        for _, text, _, context in extract("python", io.BytesIO(source.encode()), keywords)
    }


def test_the_catalogue_holds_what_the_source_marks_and_no_more(french):
    assert marked_in_source() == set(french), "run `make messages`, and translate"


def test_every_message_is_translated(french):
    assert [key for key, message in french.items() if message.fuzzy or not all(forms(message.string))] == []


def test_every_translation_keeps_its_placeholders(french):
    for message in french.values():
        for source, translation in zip(forms(message.id), forms(message.string), strict=True):
            assert sorted(PLACEHOLDER.findall(translation)) == sorted(PLACEHOLDER.findall(source)), source


def test_no_line_can_break_before_french_punctuation(french):
    texts = [text for message in french.values() for text in forms(message.string)]
    assert [text for text in texts if re.search(" [:;?!»]|« |'", text)] == []


def test_the_compiled_catalogue_is_current_and_zero_is_singular(french):
    with PO.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    simple = {text: m.string for (context, text), m in french.items() if context is None and isinstance(text, str)}
    assert {text: compiled.gettext(text) for text in simple} == simple
    endings = [compiled.ngettext("%(hits)s hit", "%(hits)s hits", count).split()[-1] for count in (0, 1, 2)]
    assert endings == ["coup", "coup", "coups"]


def test_no_two_faults_share_a_code():
    """The later message would silently replace the earlier."""
    trees = [ast.parse(inspect.getsource(module)) for module in (faults, hero_faults, skirmish_faults)]
    tables = [node for tree in trees for node in tree.body if isinstance(getattr(node, "value", None), ast.Dict)]
    of_codes = [table for table in tables if re.match(r"\w*MESSAGES\b", ast.unparse(table))]
    codes = [key.value for table in of_codes for key in table.value.keys]
    assert {"json", "points_total", "over_budget"} <= set(codes)
    assert [code for code, count in Counter(codes).items() if count > 1] == []


def test_a_calculation_in_french(calc):
    attacker = {"hero": "braise", "points": {"sp_attack": 30}, "trait": "keen"}
    answer = calc("flame-jet", attacker, {"hero": "ronce", "points": {"hp": 30}, "hp": 150}, lang="fr")
    # 21 × 163 × 90 ÷ (99 × 50) is 62; STAB makes it 93, and ×2 186, of 201 HP.
    assert answer["text"].replace("\xa0", " ") == (
        "Braise 30 ATQ SPÉ Érudit, Jet de flammes contre Ronce 30 PV (150/201 PV) : 186 (92,5 %), KO en 1 coup"
    )
    assert [step["text"] for step in answer["steps"][-2:]] == ["×1,5 STAB → 93", "×2 Feu sur Plante → 186"]
    assert [row["text"] for row in answer["ledger"]] == [
        "Braise utilise Jet de flammes.",
        "Ronce subit 186 dégâts.",
        "Ronce est KO.",
    ]


def test_a_fault_in_french(calc):
    problem = calc("flamme jet", lang="fr", status=422)
    assert problem["title"] == "Requête invalide"
    assert problem["errors"][0]["message"] == "Aucune compétence ne s’appelle «\xa0flamme jet\xa0»."
