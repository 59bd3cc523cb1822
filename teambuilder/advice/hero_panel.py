"""The heroes that the editor offers for an empty place. They come in after the page is shown."""

from collections.abc import Hashable, Sequence
from threading import Lock

from cachetools import LRUCache

from core.pages.links import Pair
from core.pages.responses import Context
from rules.sets import Build, set_pool
from teambuilder.advice.display import Cards
from teambuilder.advice.foes import Foes
from teambuilder.advice.heroes import SHOWN, HeroSuggestion
from teambuilder.advice.question import Question, write_builds

# Each edit draws the whole editor again. Without this, typing the team's name would blank the suggestions.
_FOUND = LRUCache[Hashable, tuple[Sequence[HeroSuggestion], bool]](100)
_LOCK = Lock()


def remember_heroes(question: Question, found: Sequence[HeroSuggestion], foes: Foes) -> None:
    is_judged = foes.can_judge([each.candidate.build for each in found])
    with _LOCK:
        _FOUND[_key(question)] = found, is_judged


def forget_heroes() -> None:
    with _LOCK:
        _FOUND.clear()


def hero_panel(question: Question, progress: Sequence[Pair] = (("progress", ""),)) -> Context:
    """Return the suggestions if they are known, and otherwise as many blank rows, so that nothing moves later."""
    with _LOCK:
        found, is_judged = _FOUND.get(_key(question), ((), True))
    cards, blanks = Cards(question.against), 0 if found else min(SHOWN, _other_heroes(question))
    return {
        "heroes": [cards.hero(each, question.builds) for each in found],
        "is_judged": is_judged,
        "blanks": range(blanks),
        "later": question.address("suggested_heroes", *progress) if blanks else "",
        "page": question.address("suggest_hero", *progress),
        "against": question.against.label,
        "warnings": cards.warnings(()),
    }


def _other_heroes(question: Question) -> int:
    def heroes(builds: Sequence[Build]) -> set[str]:
        return {build.hero.slug for build in builds}

    return len(heroes([each.build for each in set_pool(question.catalogue).sets]) - heroes(question.builds))


def _key(question: Question) -> Hashable:
    foes = write_builds(foe.build for foe in question.against.foes)
    return question.catalogue.pinned, write_builds(question.builds), foes, question.against.has_teams
