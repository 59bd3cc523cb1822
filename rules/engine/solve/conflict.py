from collections.abc import Callable
from itertools import combinations


def smallest_conflict(count: int, can_hold: Callable[[tuple[int, ...]], bool]) -> list[int]:
    """Of so many demands, which cannot all hold: the fewest that cannot, and of those the first in index order."""
    subsets = (subset for size in range(1, count) for subset in combinations(range(count), size))
    return list(next((subset for subset in subsets if not can_hold(subset)), range(count)))
