"""What a piece of advice could not take into account."""

from collections.abc import Iterable

from core.faults import Fault, Path
from rules.catalogue import Catalogue
from rules.engine.unmodelled import unmodelled_warnings
from rules.sets import Build


def build_warnings(catalogue: Catalogue, builds: Iterable[tuple[Path, Build]]) -> list[Fault]:
    """Name each entry of these builds that is not modelled, once."""
    entries = ((path, entry) for path, build in builds for entry in (build.hero.passive, build.item, *build.skills))
    return list(unmodelled_warnings(entries, catalogue))
