import re
import unicodedata

import pytest

from tests.api.problems import codes
from tests.teambuilder.pastes import PASTE, faults, read, skills

CLEAN = read(PASTE)
HEADERS = r"(?m)^(Tison.*|Ondée)$"
ENGLISH = """=== Équipe du soir ===
Tison (Braise) @ Life Gem
Trait: Swift (+Spe, -Atk)
Points: 1 HP / 30 SpA / 30 Spe
- Flame Jet
- Sword Blow

Ondée
Points: 11 Def / 20 SpD
- Torrent"""


def each_line(form):
    return "\n".join(form.format(line) for line in PASTE.splitlines())


def with_points(points):
    return PASTE.replace("1 PV / 30 ATQ SPÉ / 30 VIT", points)


UNTIDY = {
    "Windows line ends": "\ufeff" + PASTE.replace("\n", "\r\n"),
    "old Mac line ends": PASTE.replace("\n", "\r"),
    "trailing spaces": each_line("{} \xa0\t"),
    "no blank line": PASTE.replace("\n\n", "\n"),
    "decomposed accents": unicodedata.normalize("NFD", PASTE),
    **{f"apostrophe {sign}": PASTE.replace("’", sign) for sign in "'‘ʼ`´′"},
    "the other language": ENGLISH,
    "both languages": PASTE.replace("Jet de flammes", "Flame Jet").replace("30 VIT", "30 Spe"),
    "quoted": each_line("> {}"),
    "quoted twice, without a space": each_line(">>{}"),
    "a Discord block quote": f">>> {PASTE}",
    "a quoted fence": "> ```\n" + each_line("> {}") + "\n> ```",
    "colour codes": "```ansi\n" + each_line("\x1b[1;32m{}\x1b[0m") + "\n```",
    "a tight fence": f"```{PASTE.strip()}```",
    "bold lines": re.sub(r"(?m)^(.+)$", r"**\1**", PASTE),
    "bold names and labels": re.sub(r"(Tison|Braise|Ondée|Trait :|Points|Déferlante)", r"**\1**", PASTE),
    "italic heroes": re.sub(HEADERS, r"*\1*", PASTE),
    "underlined bold heroes": re.sub(HEADERS, r"__**\1**__", PASTE),
    "inline code": re.sub(r"(?m)^(.+)$", r"`\1`", PASTE),
    "headings": re.sub(HEADERS, r"## \1", PASTE),
    "indented": each_line("\t{}"),
    "tabs": PASTE.replace(" : ", "\t").replace("- ", "-\t").replace(" @ ", "\t@\t").replace(" / ", "\t"),
    "numbered heroes": PASTE.replace("Tison", "1. Tison").replace("Ondée", "2) Ondée"),
    "numbered skills": PASTE.replace("- Coup", "2. Coup").replace("- ", "1. "),
    "every line a bullet": re.sub(r"(?m)^(?=[TPO])", "- ", PASTE),
    "no bullets": PASTE.replace("- ", ""),
    "tight bullets": PASTE.replace("- ", "-"),
    **{f"dash {dash}": PASTE.replace("-", dash) for dash in "‐‑–—−"},
    "Word’s bullets": PASTE.replace("- ", "\uf0b7\t"),
    "zero-width characters": each_line("\u200b{}\u200e").replace("30", "3\u200b0").replace("Braise", "Bra\u2060ise"),
    "rules between heroes": PASTE.replace("\n\n", "\n-----\n"),
    "points after their stats": with_points("PV 1, ATQ SPÉ 30, VIT 30"),
    "points after their stats, unseparated": with_points("PV 1 ATQ SPÉ 30 VIT 30"),
    "points unseparated": with_points("1PV 30 ATQ SPÉ 30 VIT"),
}


def test_the_clean_paste():
    tison = CLEAN.members[0]
    assert (CLEAN.name, CLEAN.errors, CLEAN.warnings) == ("Équipe du soir", [], [])
    assert skills(CLEAN) == [("braise", "flame-jet", "sword-blow"), ("ondee", "torrent")]
    assert (tison.nickname, tison.item.slug, tison.trait.slug) == ("Tison", "life-gem", "swift")
    assert list(tison.points.values()) == [1, 0, 0, 30, 0, 30]


@pytest.mark.parametrize("form", UNTIDY)
def test_an_untidy_paste_gives_the_same_team_and_no_fault(form):
    assert read(UNTIDY[form]) == CLEAN


def test_upper_case():
    assert read(PASTE.upper().replace("TISON", "Tison"))[1:] == CLEAN[1:]


@pytest.mark.parametrize(
    "nickname",
    [
        "A (b)",
        "(Ondée)",
        "Ondée",
        "a@b",
        "Ronce @ Rations",
        "@",
        ":)",
        ">_<",
        "-Bob-",
        "Trait: Vif",
        "Al (M)",
        "👩‍🚀",
        "1.5x",
    ],
)
@pytest.mark.parametrize("item", ["", " @ Life Gem"])
def test_a_nickname_is_not_read_as_anything_else(nickname, item):
    team = read(f"Galet\n\n{nickname} (Braise){item}\n- Jab")
    assert (skills(team), team.errors, team.warnings) == ([("galet",), ("braise", "jab")], [], [])
    assert (team.members[1].nickname, bool(team.members[1].item)) == (nickname, bool(item))


@pytest.mark.parametrize("line", ["- Trait de feu", "Trait de feu"])
def test_a_skill_whose_name_starts_like_a_label(line):
    team = read(f"Braise\n{line}")
    assert (skills(team), team.members[0].trait, team.errors) == ([("braise", "fire-bolt")], None, [])


@pytest.mark.parametrize(
    ("right", "wrong", "error"),
    [
        ("Gemme vitale", "Geme vital", (3, "unknown", "life-gem")),
        ("Vif (+VIT, -ATQ)", "Viff", (4, "unknown", "swift")),
        ("Vif (+VIT, -ATQ)", "+VIT -DEF", (4, "trait")),
        ("Jet de flammes", "Jet de flames", (6, "unknown", "flame-jet")),
        ("Jet de flammes", "Zzz", (6, "unknown")),
        ("Jet de flammes", "Rocher", (6, "skill_not_learned")),
        ("Coup d’épée", "Flame Jet", (7, "skill_repeated")),
        ("- Coup d’épée", "- Jab\n- Hex\n- Fire Bolt\n- Blaze Out", (10, "skill_count")),
        ("Ondée", "Ondée @ Coal", (9, "item_restricted")),
        ("1 PV", "2 PV", (5, "points_total")),
        ("11 DEF", "31 DEF", (10, "points_stat")),
        ("11 DEF", "−1 DEF", (10, "points_stat")),
        *(("1 PV", part, (5, "points_unreadable")) for part in ("1.5 PV", "0,5 PV", "PV .5", "1% PV", "1 PW", "PV")),
        ("1 PV", "30 VIT", (5, "points_twice")),
        ("- Déferlante", "EVs: 3 HP", (11, "given_twice")),
        ("Tison", "x" * 61, (3, "too_long")),
        ("Équipe du soir", "x" * 61, (1, "too_long")),
        ("Tison", "a\x00b", (3, "control_character")),
    ],
)
def test_a_fault_is_named_with_its_line_and_the_rest_is_kept(right, wrong, error):
    team = read(PASTE.replace(right, wrong))
    assert faults(team.errors) == [error]
    assert [member.hero.slug for member in team.members] == ["braise", "ondee"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "header",
    [
        *("Ondé2", "Pikachu", "Rochers", "Zzz @ Rations", "Bob (Zzz)", "Zzz (F)", "Mr: X (Ondi)", "Ondi:", "## Ondi"),
        *("Lead: Ondi", "2. Ondi", "- Ondi", "- Zzz @ Rations", "**Zzz**", "Type: Null @ Rations", "x" * 301),
    ],
    ids=lambda header: header[:20],
)
def test_lines_under_a_mistyped_hero_go_to_no_other(header, gap):
    team = read(f"Braise\n- Hex{gap}{header}\nTrait: Swift\nPoints: 3 HP\n- Jab\n\nGalet\n- Ram")
    first = 2 + len(gap)
    assert team.members == read("Braise\n- Hex\nGalet\n- Ram").members
    assert [line for line, _ in team.errors] == list(range(first, first + 4))


def test_a_mistyped_hero_gets_a_suggestion():
    assert faults(read("Tison (Braize)\n- Jab").errors) == [(1, "unknown", "braise"), (2, "line_without_hero")]


def test_an_unknown_hero_in_a_numbered_list():
    team = read("1. Braise\n- Hex\n2. Zzz\n- Jab")
    assert (skills(team), faults(team.errors)) == ([("braise", "hex")], [(3, "unknown"), (4, "line_without_hero")])


@pytest.mark.parametrize(
    ("before", "added", "warning"),
    [
        ("===", "Salut, voici mon équipe :", (1, "line_ignored")),
        ("Tison", "Hey all, what do you think of this?", (3, "line_ignored")),
        ("Points", "Role: sweeper", (5, "line_ignored")),
        ("Points", "// to be tuned", (5, "line_ignored")),
        ("Points", "Ponts: to be tuned", (5, "line_ignored", "points:")),
        ("Points", "Ability: Blaze", (5, "other_passive")),
    ],
)
def test_a_line_that_is_left_out_is_a_warning(before, added, warning):
    team = read(PASTE.replace(before, f"{added}\n{before}", 1))
    assert (team[:3], faults(team.warnings)) == (CLEAN[:3], [warning])


@pytest.mark.parametrize(
    ("trait", "code"), [("Vif (+PV, -VIT)", "trait_differs"), ("Timid (+Spe -Atk)", "trait_by_stats")]
)
def test_a_trait_whose_name_and_stats_disagree(trait, code):
    team = read(PASTE.replace("Vif (+VIT, -ATQ)", trait))
    assert (team[:3], faults(team.warnings)) == (CLEAN[:3], [(4, code)])


@pytest.mark.parametrize("gap", ["  \n", "\n\n"])
def test_a_showdown_set(gap):
    lines = ["Tison (Braise) (F) @ Life Gem", "Ability: Last Ember", "Level: 50", "Shiny: Yes", "Tera Type: Fire"]
    lines += ["EVs: 1 HP / 30 SpA / 30 Spe", "Swift Nature", "IVs: 0 Atk", "- Flame Jet", "- Sword Blow"]
    team = read(gap.join(lines))
    assert (team.members, team.errors) == (CLEAN.members[:1], [])
    assert [fault.code for _, fault in team.warnings] == ["gender_ignored", *["line_ignored"] * 4]


def test_two_teams():
    team = read(f"{PASTE}\n=== Other ===\nGalet")
    assert (team[:2], faults(team.errors)) == (CLEAN[:2], [(13, "second_team")])
    untitled = read("Galet\n" * 12)
    assert (len(untitled.members), faults(untitled.errors)) == (12, [(7, "team_size")])


@pytest.mark.parametrize("text", ["", " \n\u200b\n", "```\n```"])
def test_an_empty_paste_says_so(text):
    assert faults(read(text).warnings) == [(1, "no_hero")]


def test_the_route_words_faults_in_the_visitors_language(post):
    answer = post("/teams/import?lang=fr", {"pack": "proving-ground", "text": "Braise\r\n- Flame Jett"}).json()
    (row,) = answer["errors"]
    assert (row["line"], row["suggestions"][0]) == (2, "flame-jet")
    assert row["message"].startswith("Aucun")


def test_reading_stops_after_2000_lines():
    team = read("Braise" + "\n" * 2000 + "Galet\nRonce")
    assert (skills(team), faults(team.errors)) == ([("braise",)], [(2001, "too_many")])


def test_the_limits_of_the_route(post):
    assert codes(post("/teams/import", {"text": "x" * 50_001})) == [("text", "too_long")]
    assert codes(post("/teams/import", {"pack": "nowhere", "text": ""})) == [("pack", "unknown")]
    rows = post("/teams/import", {"text": "x\n" * 1200}).json()["errors"]
    assert (len(rows), rows[-1]["code"], rows[-1]["line"]) == (1001, "more_faults", 1001)
