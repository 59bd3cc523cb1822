from rules.engine.builds import may_hold
from rules.engine.terms import STATS


def random_member(rng, catalogue):
    hero = rng.choice(list(catalogue.heroes.values()))
    return {
        "hero": hero.slug,
        "item": rng.choice([None, *(item.slug for item in catalogue.items.values() if may_hold(hero, item))]),
        "trait": rng.choice([None, *catalogue.traits]),
        "points": {stat: rng.randint(0, 20) for stat in rng.sample(STATS, rng.randint(0, 3))},
        "skills": rng.sample(hero.skills, rng.randint(0, 4)),
    }
