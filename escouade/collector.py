import gc


def calm_the_collector() -> None:
    """A heavy count makes many small objects and no cycles: the collector's default pace would double its time."""
    gc.freeze()
    gc.set_threshold(50_000)
