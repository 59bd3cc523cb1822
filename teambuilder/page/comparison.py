"""A team as text that shows any difference between two of its versions, goals included."""

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.display.labels import points_text
from teambuilder.page.goal_text import goal_text
from teambuilder.team import Lineup, SavedGoal
from teambuilder.text.write import write_team


def team_paragraphs(lineup: Lineup) -> list[str]:
    """Its name, then one for each member."""
    catalogue = lineup.catalogue
    members = [
        write_team(None, [member], catalogue) + "\n".join(_goal_line(goal, catalogue) for goal in member.goals)
        for member in lineup.members
    ]
    return [write_team(lineup.name, (), catalogue), *members]


def _goal_line(goal: SavedGoal, catalogue: Catalogue) -> str:
    """With the foe's build, which may be all that differs between two goals."""
    parts = [goal_text(goal, catalogue), points_text(goal.points.by_stat())]
    for slug, entries in ((goal.trait, catalogue.traits), (goal.item, catalogue.items)):
        if slug:
            entry: PackEntry | None = entries.get(slug)
            parts.append(name_of(entry) if entry else slug)
    return _("Goal: %(goal)s") % {"goal": " · ".join(parts)}
