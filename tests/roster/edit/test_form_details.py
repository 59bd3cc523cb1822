import re

from tests.teambuilder.player import Screen


def test_enter_saves_an_entry(ground):
    form = ground.form("skills/strike/edit")
    first_button = re.search(r'<button type="submit"[^>]*>', form.page.html.partition('id="live"')[2])[0]
    form.change({"power": "55", **dict(re.findall(r'name="(\w+)" value="(\w+)"', first_button))})
    assert ground.entry("skills", "strike")["power"] == 55


def test_a_refused_deletion_is_told_in_french(ground):
    page = Screen(ground.post("types/fire/delete?lang=fr", {"base": ground.revision}))
    assert page.text("messages").startswith("Rien n’a été supprimé.")
