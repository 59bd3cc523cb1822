"""Small helpers for drawing parts of a pack."""


def named(slug):
    return {"slug": slug, "name": slug.replace("-", " ").capitalize()}


def slugs(pack, kind):
    return [entry["slug"] for entry in pack.get(kind, [])]


def is_wide(pack):
    """Whether a random pack may use the wider vocabulary: buffs, shields, and all that came with them."""
    return bool(pack.get("buffs"))


def some(rng, values, most):
    return rng.sample(values, rng.randint(1, min(most, len(values))))


def one_or_list(rng, values):
    chosen = some(rng, values, 2)
    return chosen[0] if len(chosen) == 1 and rng.random() < 0.7 else chosen
