"""A page resolves each side's names once, however many calculations it shows."""

import pytest

from calculator.resolve import Resolver

OBSERVED = {"foe": "grondin", "item": "_none", "trait": "_none"} | {
    f"o{number}.{name}": value
    for number in (1, 2)
    for name, value in {"seen": "moved_first", "hero": "tisonne"}.items()
}


@pytest.fixture
def resolved(monkeypatch):
    """The hero of each side that is resolved, in order."""
    heroes, resolve_side = [], Resolver.side

    def recording(self, request, path):
        heroes.append(request.hero)
        return resolve_side(self, request, path)

    monkeypatch.setattr(Resolver, "side", recording)
    return heroes


def test_the_calculator_resolves_each_side_once_for_eight_skills(visit, resolved):
    boards = visit(base={}).response.context["boards"]
    assert sum(bool(row["figures"]) for board in boards for row in board["rows"]) == 8
    assert resolved == ["tisonne", "grondin"]


@pytest.mark.parametrize("path", ["/roster", "/load", "/save"])
def test_a_page_on_the_calculators_state_resolves_each_side_once(visit, resolved, path):
    visit(path=path, base={})
    assert resolved == ["tisonne", "grondin"]


def test_reveal_resolves_the_foe_once_for_all_observations(visit, resolved):
    assert visit(path="/reveal", base=OBSERVED).text("findings-title")
    assert resolved == ["grondin", "tisonne", "tisonne"]
