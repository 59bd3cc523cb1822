"""Driving the team builder, on `starter`.

Tisonne has 195 HP, 120 SpA and 110 Spe, and a point adds 1.
"""

import re

from playwright.sync_api import expect

EDITOR = re.compile(r"/teams/(?!import)\w+")
TISONNE = {"hero": "tisonne", "nickname": "Ash", "skills": ["cinder-lance", "roman-candle"]}
GRONDIN = {"hero": "grondin", "item": "field-rations", "skills": ["anvil-drop"]}

_IS_IDLE = "() => !document.body.classList.contains('pending')"


def share(visitor, members=(TISONNE, GRONDIN), name="Evening", **more):
    """Gives the link."""
    response = visitor.context.request.post("/api/v1/shares", data={"name": name, "members": list(members), **more})
    assert response.status == 201, response.text()
    return response.json()["url"]


def edit_team(visit, team=None, **options):
    """A new visitor, in the editor of a team of its own."""
    visitor = visit("/healthz", **options)
    visitor.go(share(visitor, **team or {}))
    visitor("#copy-and-edit").click()
    visitor.page.wait_for_url(EDITOR)
    return visitor


def sees_saved(visitor):
    visitor.page.wait_for_function(_IS_IDLE)
    expect(visitor("#save-state")).to_have_text("Saved", use_inner_text=True)


def saved_text(visitor, editor):
    """What the server holds, whatever the page shows."""
    response = visitor.context.request.get(f"{editor.partition('?')[0]}.txt?lang=en")
    assert response.status == 200
    return response.text()
