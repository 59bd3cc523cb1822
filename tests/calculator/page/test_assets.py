import re


def test_a_page_names_no_other_host_and_needs_no_inline_code(visit):
    for page in (visit(), visit(path="/roster")):
        policy = page.response["Content-Security-Policy"]
        assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)
        assert re.findall(r'(?:src|href)="(?:https?:)?//(?!testserver/)|\s(?:style|on[a-z]+)=|<style', page.html) == []


def test_geometry_is_not_localised(visit):
    page = visit({"lang": "fr", "a.skill1": "flurry", "d.hp": "155"})
    assert 'width="77.5%"' in page.html
    assert re.findall(r'\s(?:width|height|x|y)="[^"]*,', page.html) == []


def test_choices_tell_what_matters_in_the_language_of_their_address(client, db):
    choices = client.get("/assets/proving-ground/choices.fr.json").json()
    jab = next(choice for choice in choices["skills"] if choice["value"] == "jab")
    assert (jab["text"], jab["alias"], jab["typeName"]) == ("Pique", "Jab", "Neutre")
    assert jab["facts"] == "Physique · puissance 40 · 30\xa0UT · priorité +1"
    assert choices["items"][1]["effects"] == "En fin de tour\xa0: récupère 6\xa0% de ses PV max."


def test_every_type_has_a_colour(client, db):
    sheet = client.get("/assets/proving-ground/types.css").content.decode()
    assert ".type-fire{--type:#d9480f;--type-icon:url(/static/vendor/game-icons/flame." in sheet
    assert len(re.findall(r"--type:#[0-9a-f]{6}\b", sheet)) == 7
    assert client.get("/assets/nothing/types.css").status_code == 404
