"""From a community's own three tables to a first calculation, in French, with no file edited."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import violations
from tests.browser.visitor import PHONE

FAMILIES = (("Braise", "Tison"), ("Mousse", "Ronce"), ("Onde", "Vague"))
HEROES = "\n".join(
    [
        "Bestiaire de la saison 2",
        "N°;Bestiole;Famille;Vigueur;Punch;Cuir;Magie;Mental;Fougue;Botte secrète",
        *(
            f"{n};Bête {n};{FAMILIES[n % 3][0]};400;{100 + n};{80 + n};50;60;70;{FAMILIES[n % 3][1]}"
            for n in range(1, 21)
        ),
        "Total;;;8000;2210;1810;1000;1200;1400",
    ]
)
HERO_COLUMNS = {
    "Bestiole": "name",
    "Famille": "type",
    "Vigueur": "stats.hp",
    "Punch": "stats.attack",
    "Cuir": "stats.defense",
    "Magie": "stats.sp_attack",
    "Mental": "stats.sp_defense",
    "Fougue": "stats.speed",
    "Botte secrète": "skills",
}
SKILLS = "Attaque;Type;Catégorie;Dégâts\nTison;Braise;Contact;90\nRonce;Mousse;Contact;80\nVague;Onde;Distance;70"
CHART = ";Braise;Mousse;Onde\nBraise;1;2;0,5\nMousse;0,5;1;2\nOnde;2;0,5;1"


def send(player, text):
    player("#file").set_input_files({"name": "saison.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")})
    player("#check").click()
    expect(player("#menus")).to_be_attached()
    player.page.wait_for_load_state()  # a menu sends nothing until the scripts have run


def choose(player, label, option):
    with player.page.expect_response("**/upload"):
        player.page.get_by_label(label, exact=True).select_option(option)
    expect(player("#menus.htmx-request")).to_have_count(0)


def apply(player):
    player("#apply").click()
    player.page.wait_for_url(lambda url: "upload" not in url)


def test_three_tables_as_they_are_give_a_right_figure(visit):
    player = visit("/new-pack/upload", width=PHONE, locale="fr-FR")
    send(player, HEROES)
    choose(player, "Ce tableau contient", "heroes")
    for header, field in HERO_COLUMNS.items():
        choose(player, header, field)
    expect(player("#open-menus li")).to_have_count(1)
    assert violations(player) == []
    assert player.page.evaluate("document.documentElement.scrollWidth") <= PHONE
    choose(player, "Compétences hors du pack (3)", "+")
    apply(player)
    pack = player.pack_address()

    calculation = f"/?pack={pack.rpartition('/')[2]}&a.hero=bete-3&a.skill1=tison&d.hero=bete-1"
    player.go(calculation)
    expect(player("main")).to_contain_text("pas exact")

    player.go(f"{pack}/upload")
    send(player, SKILLS)
    choose(player, "Contact", "physical")
    choose(player, "Distance", "special")
    apply(player)

    player.go(f"{pack}/upload")
    send(player, CHART)
    choose(player, "Qu’est-ce qui est vrai\xa0?", "Braise inflige ×2 à Mousse")
    apply(player)

    player.go(calculation)
    player.sees_damage(144)  # 21 × 103 × 90 // (81 × 50) = 48, ×1.5 for STAB and ×2 on Mousse
    expect(player("main")).not_to_contain_text("pas exact")
