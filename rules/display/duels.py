"""A duel's verdict, as one cell of a table and its details."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.faults import Fault, Path
from core.pages.links import Pair
from core.pages.responses import Context
from core.wording.cached_gettext import gettext as _
from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.display.links import calculator_link
from rules.engine.duel.solve import Bounds, Mix
from rules.engine.entries import Carrier
from rules.engine.scenario import Loadout
from rules.engine.terms import PASS
from rules.engine.unmodelled import unmodelled_warnings
from rules.rival_duels import SolvedDuel
from rules.sets import Build
from rules.wording.duel import mix_text, proven_range_text, short_chance_text, win_chance_text

SIGNS = {"win": "✓", "loss": "✕"}
_WIDE_OPEN = 0.9
_HEAT_LEVELS = 5  # as in outcomes.css and team-versus.css


def duel_cell(catalogue: Catalogue, duel: SolvedDuel, *more: Pair, terrain: str | None = None) -> Context:
    """Return a duel's cell. Its link opens the same duel in the calculator, with any `more` parameters."""
    ours, theirs, (bounds, (own_mix, foe_mix), entries_vary) = duel
    is_exact = is_modelled(catalogue, duel, terrain)
    return {
        "bounds": bounds,
        "outcome": bounds.outcome,
        "is_exact": is_exact,
        "mark": chance_mark(bounds, is_exact),
        "text": _verdict_text(bounds, is_exact),
        "proven_range": proven_range_text(bounds) if bounds.outcome == "open" else "",
        "our_start": _start_text(own_mix, ours, bounds, entries_vary),
        "their_start": _start_text(foe_mix, theirs, bounds, entries_vary),
        "their_skills": ", ".join(map(name_of, theirs.skills)),
        "address": duel_address(catalogue, duel, *more, terrain=terrain),
    }


def is_modelled(catalogue: Catalogue, duel: SolvedDuel, terrain: str | None = None) -> bool:
    entries = [*carried_entries(duel.ours), *carried_entries(duel.theirs), ((), catalogue.terrains.get(terrain or ""))]
    return not any(unmodelled_warnings(entries, catalogue))


def duel_address(catalogue: Catalogue, duel: SolvedDuel, *more: Pair, terrain: str | None = None) -> str:
    """Return the calculator's address for the duel, showing the skill that our hero should start with."""
    shown = [("show", f"a{choice + 1}") for choice, _share in duel.verdict.first_choices[0] if choice != PASS][:1]
    field = [("terrain", terrain)] if terrain else []
    return calculator_link(catalogue, duel.ours, duel.theirs, *field, *shown, *more)


def chance_mark(bounds: Bounds, is_exact: bool) -> SafeString:
    """Return a tick or a cross for a proven result, and otherwise the chance to win, on a colour that follows it."""
    sign = SIGNS.get(bounds.outcome)
    return format_html(
        '<span class="outcome {} heat-{}" role="img" aria-label="{}"><span>{}{}{}</span></span>',
        bounds.outcome,
        _heat(bounds),
        _verdict_text(bounds, is_exact),
        sign or short_chance_text(bounds),
        "" if sign else SafeString("<small>%</small>"),
        "" if is_exact else "*",
    )


def _heat(bounds: Bounds) -> int:
    """An estimate with next to nothing proven is too rough to colour as won or lost."""
    chance = 0.5 if bounds.high - bounds.low > _WIDE_OPEN else bounds.estimate
    return min(int(chance * _HEAT_LEVELS), _HEAT_LEVELS - 1)


def mean_mark(cells: Sequence[Context]) -> SafeString:
    """Return the mark of the mean chance to win over these cells."""
    mean = Bounds(*(sum(values) / len(cells) for values in zip(*(cell["bounds"] for cell in cells), strict=True)))
    return chance_mark(mean, all(cell["is_exact"] for cell in cells))


def carried_entries(loadout: Loadout) -> Iterator[tuple[Path, Carrier | None]]:
    """Yield a hero's passive, item and skills, each with its path in a team member."""
    yield ("hero",), loadout.side.hero.passive
    yield ("item",), loadout.side.item
    yield from ((("skills", index), skill) for index, skill in enumerate(loadout.skills))


def build_warnings(catalogue: Catalogue, builds: Iterable[tuple[Path, Build]]) -> list[Fault]:
    """Name once each entry of these builds that is not modelled. A build's path is that of a team member."""
    entries = (((*root, *path), entry) for root, build in builds for path, entry in carried_entries(build.loadout))
    return list(unmodelled_warnings(entries, catalogue))


def _start_text(mix: Mix, loadout: Loadout, bounds: Bounds, entries_vary: bool) -> str:
    text = mix_text(mix, loadout.skills) if mix else ""
    if text and bounds.outcome == "open":
        return _("%(choice)s (a guess)") % {"choice": text}
    return _("%(choice)s (depends on how the entries go)") % {"choice": text} if text and entries_vary else text


def _verdict_text(bounds: Bounds, is_exact: bool) -> str:
    texts = {
        "win": _("Sure win"),
        "loss": _("Sure loss"),
        "odds": _("%(chance)s to win"),
        "open": _("%(chance)s to win (estimate)"),
    }
    text = texts[bounds.outcome] % {"chance": win_chance_text(bounds)}
    return text if is_exact else f"{text} · {_('Not exact')}"
