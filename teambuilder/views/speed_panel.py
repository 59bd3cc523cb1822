"""The speed order's part of the analysis. Each foe opens its duel with the member that it is listed beside."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core.pages.links import Pair
from core.pages.responses import Context
from core.pages.svg import bar_width
from core.wording.names import name_of
from rules.display.links import calculator_link
from rules.engine.duel.solve import entering
from rules.engine.scenario import Loadout
from teambuilder.against import Against
from teambuilder.lineup import Lineup
from teambuilder.speed_order import Meeting, Rival, Rung, speed_ladder

_MOST_UNFOLDED = 2  # foes between two members; more would take a second line


def speed_context(
    lineup: Lineup, against: Against, cards: Sequence[Context], origins: Sequence[Sequence[Pair]]
) -> Context:
    rungs, slower = speed_ladder(lineup, against.distinct_foes)
    own = [entering(member.loadout) for member in lineup.members]
    exceptions = {id(meeting.rival) for rung in rungs for meeting in rung.exceptions}
    are_alike = against.spread or (against.has_teams and len(against.teams) == 1)  # so the heading names them all

    def link(rival: Rival, rung: Rung, figure: str = "") -> SafeString:
        """A template would be slower, and each save shows nearly a hundred of these."""
        foe, speed = rival
        figure = figure or f"{speed.value}{'†' * (id(rival) in exceptions)}"
        return format_html(
            '<a class="rival" href="{}"><b>{}</b> <bdi>{}</bdi> <b>{}</b></a>',
            calculator_link(
                lineup.catalogue, own[rung.member], Loadout(speed.side, foe.build.skills), *origins[rung.member]
            ),
            name_of(foe.build.hero),
            "" if are_alike else against.origin(foe),
            figure + "*" * (not speed.is_exact),
        )

    def group(rivals: Sequence[Rival], rung: Rung, name: str) -> Context:
        links = [link(rival, rung) for rival in rivals]
        if len(links) <= _MOST_UNFOLDED:
            return {"links": links}
        return {"links": links, "id": name, "fastest": rivals[0].speed.value, "slowest": rivals[-1].speed.value}

    def met(meeting: Meeting, rung: Rung) -> SafeString:
        speeds = _("%(theirs)s against %(own)s") % {"theirs": meeting.theirs, "own": meeting.own}
        return link(meeting.rival, rung, speeds)

    def notes(rung: Rung) -> list[tuple[str, list[SafeString]]]:
        changed = {id(meeting.rival) for meeting in rung.exceptions}
        found = [
            (_("tied with"), [link(rival, rung) for rival in rung.tied if id(rival) not in changed]),
            (_("† but not faster than"), [met(each, rung) for each in rung.exceptions if each.own <= each.theirs]),
            (_("† also faster than"), [met(each, rung) for each in rung.exceptions if each.own > each.theirs]),
        ]
        return [(label, links) for label, links in found if links]

    rivals = [*slower, *(rival for rung in rungs for rival in (*rung.faster, *rung.tied))]
    return {
        "rungs": [
            rung._asdict()
            | {"card": cards[rung.member], "faster": group(rung.faster, rung, str(rung.member)), "notes": notes(rung)}
            | {"bar": bar_width(rung.outspeeds, len(against.distinct_foes) or 1)}
            for rung in rungs
        ],
        "slower": group(slower, rungs[-1], "slower"),
        "foe_count": len(against.distinct_foes),
        "has_exceptions": bool(exceptions),
        "has_inexact_speed": not all([*(rung.is_exact for rung in rungs), *(r.speed.is_exact for r in rivals)]),
    }
