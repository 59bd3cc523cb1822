"""Writing a team as text in the active language. The text always reads back as the same team."""

from collections.abc import Callable, Iterator, Sequence

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.names import name_of
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.wording.terms import stat_change, stat_name
from teambuilder.lineup import Member, without_goals
from teambuilder.text.read import read_team


def write_team(name: str | None, members: Sequence[Member], catalogue: Catalogue) -> str:
    blocks = [f"=== {name} ==="] * bool(name) + [_member_text(member, catalogue) for member in without_goals(members)]
    return "\n\n".join(blocks) + "\n" * bool(blocks)


def _member_text(member: Member, catalogue: Catalogue) -> str:
    """Write the usual form if it reads back right, or else put the nickname on its own line, or else use slugs."""
    for nickname_apart in (False, True):
        block = "\n".join(_lines(member, name_of, nickname_apart))
        if read_team(block, catalogue, Suggester(scans=0)) == (None, [member], [], []):
            return block
    return "\n".join(_lines(member, lambda entry: entry.slug, nickname_apart=True))


def _lines(member: Member, named: Callable[[PackEntry], str], nickname_apart: bool) -> Iterator[str]:
    hero, nickname, item, trait = named(member.hero), member.nickname, member.item, member.trait
    header = f"{nickname} ({hero})" if nickname and not nickname_apart else hero
    yield f"{header} @ {named(item)}" if item else header
    if nickname and nickname_apart:
        yield _labelled(_("Nickname"), nickname)
    if trait:
        stats, label = f"+{stat_name(trait.up)}, -{stat_name(trait.down)}", named(trait)
        yield _labelled(_("Trait"), stats if label == stat_change(trait.up, trait.down) else f"{label} ({stats})")
    if spent := [f"{points} {stat_name(stat)}" for stat, points in member.points.items() if points]:
        yield _labelled(_("Points"), " / ".join(spent))
    yield from (f"- {named(skill)}" for skill in member.skills)


def _labelled(label: str, value: str) -> str:
    # An ordinary space before a French colon: this text goes through editors and other programs.
    return _("%(label)s: %(value)s").replace("\xa0", " ") % {"label": label, "value": value}
