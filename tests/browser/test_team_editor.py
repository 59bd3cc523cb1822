from datetime import datetime, timedelta, timezone

from playwright.sync_api import expect

from tests.browser.builder import EDITOR, edit_team, saved_text, sees_saved
from tests.browser.visitor import DESK, PHONE

SIX = ["Tisonne", "Grondin", "Ressac", "Serpette", "Vigie", "Tocsin"]


def test_a_team_built_on_a_phone_is_shared_and_copied_and_stays_as_it_was(visit):
    author = visit("/teams", width=PHONE, has_touch=True, is_mobile=True)
    author.button("Start a team").tap()
    author.page.wait_for_url(EDITOR)
    author("#name").fill("Évening <b>crew")
    for place, hero in enumerate(SIX, 1):
        if place > 1:
            author("#add-next").tap()
            expect(author.picker("m-hero").search).to_be_focused()
        else:
            author.picker("m-hero").open()
        author.keyboard.type(hero[:5])
        author.picker("m-hero").option(hero.lower()).tap()
        expect(author(f"#place-{place} b")).to_have_text(hero)
    expect(author("#add-next")).to_have_count(0)
    author("#m-points-hp").fill("0")
    author("#open-share-menu").tap()
    author("#share").tap()
    link, editor = author("#share-url").inner_text(), author.page.url
    original = saved_text(author, editor)
    assert original.startswith("=== Évening <b>crew ===\n\nTisonne @ ")
    assert "HP" not in original.partition("Tocsin")[2].partition("Points:")[2]

    friend = visit(link, width=PHONE)
    expect(friend("h1")).to_have_text("Évening <b>crew")
    expect(friend("#members h2")).to_have_text(SIX)
    friend.button("Copy and edit").click()
    friend.page.wait_for_url(EDITOR)
    friend("#name").fill("Mine now")
    friend("#place-1").click()
    friend("#remove").click()
    sees_saved(friend)
    assert saved_text(friend, friend.page.url).startswith("=== Mine now ===\n\nGrondin @ ")

    assert friend.context.request.get(editor).status == 404
    assert saved_text(author, editor) == saved_text(friend, link) == original


def test_a_desk_shows_the_sets_the_open_one_and_the_analysis_and_a_phone_has_short_tabs(visit):
    visitor = visit("/t/sample_balance", locale="fr-FR")
    visitor.page.set_viewport_size({"width": DESK, "height": 800})
    visitor("#copy-and-edit").click()
    for part in ("#to-battle", "#places", "#m-budget", "#m-skill4-picker", "#threats"):
        expect(visitor(part)).to_be_in_viewport(ratio=1)

    visitor.page.set_viewport_size({"width": PHONE, "height": 740})
    parts = {"team": "#place-6 .moves", "set": "#sheet", "analysis": "#threats"}
    for pane in parts:
        visitor(f"#pane-{pane}").check()
        assert [name for name, part in parts.items() if visitor(part).is_visible()] == [pane]
        assert visitor.page.evaluate("document.documentElement.scrollHeight") < 2.25 * 740
    visitor("#analysis-threats").press("ArrowRight")
    # A tab changes the address, and a link within the page must not then be taken for Back, which reloads.
    assert not visitor.page.evaluate(
        """() => {
          let reloads = false;
          navigation.onnavigate = ({ navigationType }) => { reloads ||= navigationType === "reload"; };
          location.hash = "analysis";
          return new Promise((resolve) => addEventListener("hashchange", () => resolve(reloads)));
        }"""
    )
    visitor.page.reload()
    expect(visitor("#defence")).to_be_visible()


def test_a_link_is_withdrawn_only_once_confirmed_and_its_time_is_local(visit):
    visitor = edit_team(visit, timezone_id="Asia/Tokyo")
    visitor("#open-share-menu").click()
    visitor("#share").click()
    expect(visitor("#copy-share")).to_be_focused()
    link = visitor("#share-url").inner_text()
    visitor.keyboard.press("Escape")
    expect(visitor("#share-url")).to_be_hidden()

    visitor.go("/links")
    made = datetime.fromisoformat(visitor("time").get_attribute("datetime"))
    expect(visitor("time")).to_contain_text(f"{made.astimezone(timezone(timedelta(hours=9))):%I:%M}".lstrip("0"))
    for answer, status in (("Cancel", 200), ("Withdraw", 404)):
        visitor("[id^=ask-]").click()
        visitor.page.get_by_role("alertdialog").get_by_role("button", name=answer).click()
        expect(visitor(".link-row")).to_have_count(int(status == 200))
        assert visitor.context.request.get(link).status == status


def test_pickers_offer_only_what_the_hero_may_learn_or_hold(visit):
    def offered(field):
        picker = visitor.picker(field).open()
        expect(picker.options.locator("small").first).to_be_visible()  # the pack's choices have come
        values = set(picker.options.evaluate_all("(options) => options.map((option) => option.dataset.value)"))
        visitor.keyboard.press("Escape")
        return values

    def learned_by(hero):
        heroes = visitor.context.request.get("/api/v1/packs/starter/heroes").json()["items"]
        return set(next(entry["skills"] for entry in heroes if entry["slug"] == hero))

    restricted = {"forge-bellows", "ships-barometer", "compost-pouch", "tuning-fork", "keepers-prism", "_custom"}
    visitor = edit_team(visit)
    assert offered("m-skill1") == learned_by("tisonne") - {"roman-candle"} | {""}
    assert offered("m-item") & restricted == {"forge-bellows"}
    assert "_custom" not in offered("m-hero")
    visitor.picker("m-hero").choose("ressac")
    expect(visitor("#undo-notice")).to_contain_text("Ressac takes the place of Tisonne")
    taken = {visitor(f"#m-skill{slot}").input_value() for slot in (2, 3, 4)}
    assert offered("m-skill1") == learned_by("ressac") - taken | {""}
    assert offered("m-item") & restricted == {"ships-barometer"}


def test_sliders_stop_at_the_budget_and_a_typed_excess_is_not_saved(visit):
    visitor = edit_team(visit)
    for stat in ("speed", "sp_attack", "hp"):
        slider = visitor(f"#m-points-{stat}-slider")
        slider.click(position={"x": slider.bounding_box()["width"] - 1, "y": 8})
    sees_saved(visitor)
    expect(visitor("#m-points-hp-slider")).to_have_value("1")
    expect(visitor("#m-budget")).to_have_text("61 / 61 points")
    for stat, final in (("hp", "196"), ("sp_attack", "150"), ("speed", "140")):
        expect(visitor(f"#m-points-{stat}-final")).to_have_text(final)
    visitor("#m-points-hp").fill("2")
    expect(visitor("#save-state .settled")).to_contain_text("Not saved")
    expect(visitor("#m-points-hp")).to_have_value("2")
    assert "Points: 1 HP / 30 SpA / 30 Spe\n" in saved_text(visitor, visitor.page.url)


def test_a_member_goes_to_the_calculator_and_its_build_comes_back(visit):
    visitor = edit_team(visit)
    editor = visitor.page.url
    visitor("#m-points-speed").fill("12")
    visitor("#to-calculator").click()  # before the save, which changes the link
    expect(visitor("#a-points-speed")).to_have_value("12")
    release = visitor.hold_answer_to(lambda: visitor("#a-points-sp_attack").fill("25"))
    visitor.page.get_by_role("link", name="Save back to the team").click()  # and so does this update
    release(leaves=True)
    visitor.button("Replace Ash in “Evening”").click()
    expect(visitor("#m-points-sp_attack-final")).to_have_text("145")
    assert "Ash (Tisonne)\nPoints: 25 SpA / 12 Spe\n- Cinder Lance\n- Roman Candle\n\n" in saved_text(visitor, editor)

    visitor("#to-calculator").click()
    visitor("#d-load").click()
    visitor.page.get_by_role("link", name="Grondin").click()
    expect(visitor("#d-item")).to_have_value("field-rations")
    assert (visitor.state["d.hero"], visitor.state["a.points.sp_attack"]) == ("grondin", "25")


def test_a_team_is_built_shared_and_deleted_without_javascript(visit):
    visitor = visit("/teams", java_script_enabled=False)
    visitor.button("New team").click()
    visitor("#name").fill("Plain")
    visitor("#m-hero").select_option("tisonne")
    visitor.button("Save").click()
    visitor("#m-item").select_option("field-rations")
    visitor("#m-spreads-summary").click()
    visitor("#m-none").click()
    visitor("#m-points-speed").fill("30")
    visitor.keyboard.press("Enter")
    expect(visitor("#m-points-speed-final")).to_have_text("140")
    visitor("#add-next").click()
    visitor("#m-hero").select_option(label="Grondin · Mine Clearer")
    visitor("#open-share-menu").click()
    visitor.button("Make a share link").click()
    text = saved_text(visitor, visitor("#share-url").inner_text())
    assert text.startswith("=== Plain ===\n\nTisonne @ Field Rations\nTrait: Scholarly")
    assert "\nPoints: 30 Spe\n" in text
    assert "\n\nGrondin @ Forge Bellows\n" in text
    visitor.button("Delete the team").click()
    expect(visitor("#team-list")).to_have_count(0)
    visitor.button("Undo").click()
    expect(visitor("#team-list h2")).to_have_text(["Plain"])
