from collections.abc import Callable
from itertools import combinations


def smallest_conflict(count: int, can_hold: Callable[[tuple[int, ...]], bool]) -> list[int]:
    """The first smallest subset of `count` demands that cannot hold together. The whole set must be one such."""
    subsets = (subset for size in range(1, count) for subset in combinations(range(count), size))
    return list(next((subset for subset in subsets if not can_hold(subset)), range(count)))
