"""From the calculator to this page."""

from calculator.page.reveal.form import BUILD_FIELDS
from calculator.page.setup import Setup
from core.pages.links import encode
from rules.display.links import CUSTOM


def reveal_query(setup: Setup) -> str | None:
    """The attacker is the player's own hero, and the defender the one whose build is not known."""
    state, shown = setup.reading.fields.state, setup.shown
    if shown is None or CUSTOM in (state["a.hero"], state["d.hero"], state.get("a.item"), state[shown.name]):
        return None
    sources = {name: f"a.{name}" for name in (*BUILD_FIELDS, "status", "hp", "spent.item", "spent.passive")}
    sources |= {"foe_status": "d.status", "terrain": "terrain"}
    if shown.skill:
        own_stat, foe_stat = shown.skill.stats[:: -1 if shown.side else 1]
        sources |= {"stage": f"a.stages.{own_stat}", "foe_stage": f"d.stages.{foe_stat}"}
    own = {"seen": "taken" if shown.side else "dealt", "skill": state[shown.name]}
    own |= {name: state.get(source, "") for name, source in sources.items()} | _foes_state(setup)
    pairs = [(f"o1.{name}", value) for name, value in own.items() if value not in ("", "0", "none")]
    return encode([("pack", setup.reading.catalogue.pinned), ("foe", state["d.hero"]), *pairs])


def _foes_state(setup: Setup) -> dict[str, str]:
    """Its HP is a figure of a supposed build, so only the share is kept."""
    reading = setup.reading.sides[1]
    if not (reading.request and (foe := reading.side)):
        return {}
    max_hp = foe.stats["hp"]
    percent = reading.request.hp_percent or min(99, max(1, (200 * foe.hp + max_hp) // (2 * max_hp)))
    return {"foe_hp": f"{percent}%" * (foe.hp < max_hp), "foe_spent": "1" * bool(foe.spent)}
