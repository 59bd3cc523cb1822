"""A result as the fields of an `AttackAnswer`."""

from typing import Any

from core.api import chance_fields, fault_rows
from core.wording.names import name_of
from skirmish.calculator.calculate import Result
from skirmish.calculator.link import question_query
from skirmish.calculator.resolve import Question
from skirmish.calculator.wording import factor_label, sentence
from skirmish.engine.armor import is_immune, rating
from skirmish.engine.count import Count
from skirmish.engine.factors import Shares
from skirmish.engine.profile import Change, is_for_weapons, serves
from skirmish.engine.side_effects import action_point, scatter
from skirmish.wording.effects import special_text
from skirmish.wording.sources import change_text, sourced

Fields = dict[str, Any]


def answer_fields(result: Result, shares: Shares | None, page_url: str) -> Fields:
    question, count = result.question, result.counts[0]
    return {
        "pack": question.catalogue.slug,
        "revision": question.catalogue.revision,
        **_odds(count),
        "shot": shot_fields(count),
        "changes": change_rows(question),
        "action_point": chance_fields(action_point(count)),
        "scatter": [{"inches": inches, "chance": chance_fields(chance)} for inches, chance in scatter(count)],
        "others": [_odds(other) for other in result.counts[1:]],
        "removed": result.removed and [chance_fields(chance) for chance in result.removed],
        "factors": shares and _factors(shares, count),
        "text": sentence(result),
        "url": f"{page_url}?{question_query(question)}",
        "warnings": fault_rows(result.warnings),
    }


def shot_fields(count: Count) -> Fields:
    attack, roll, target = count.attack, count.first_roll, count.target
    first, *others = (
        {
            "damage": damage,
            "damage_type": damage_type,
            "armor": rating(target.protection, damage_type, attack.in_cover()),
            "strong_armor": getattr(target.protection.strong_armor, damage_type),
            "immune": is_immune(target, not target.suit_left, damage_type),
        }
        for damage_type, damage in roll.strike.by_type.items()
    )
    return {
        "skill": attack.attacker.skill,
        "penalties": {} if roll.target_number is None else attack.penalties(count.activation),
        "bonus": 0 if roll.target_number is None else count.first_bonus,
        "target_number": roll.target_number,
        "dice": dict(roll.dice),
        **first,
        "other_damage": others,
        "lasts": target.lasts(roll.strike.damage_type),
    }


def change_rows(question: Question) -> list[Fields]:
    """Dice and damage are listed only where they go to this attack's weapon."""
    weapon, mod = question.weapon, question.mod

    def row(path: str, change: Change) -> Fields:
        return {"model": path, "kind": change.kind, "source": change.source.slug, "text": change_text(change)}

    rows = [
        row("attacker", change)
        for change in question.attacker.changes
        if not is_for_weapons(change.bonus) or (serves(change.bonus, weapon) and not weapon.mine)
    ]
    if mod:
        texts = [change_text(Change("weapon_mod", mod, bonus)) for bonus in mod.effects if serves(bonus, weapon)]
        texts += [sourced(name_of(mod), special_text(special)) for special in mod.specials]
        rows += [{"model": "attacker", "kind": "weapon_mod", "source": mod.slug, "text": text} for text in texts]
    paths = ("target", *(f"others.{index}" for index in range(len(question.targets) - 1)))
    for path, profile in zip(paths, question.targets, strict=True):
        rows += [row(path, change) for change in profile.changes if not is_for_weapons(change.bonus)]
    return rows


def _odds(count: Count) -> Fields:
    rows = [(row, chance_fields(row.chance)) for row in count.rows]
    return {
        "hit": chance_fields(count.hit),
        "damage": {
            "min": count.damage[0][0],
            "max": count.damage[-1][0],
            "mean": chance_fields(count.mean_damage),
            "outcomes": [{"damage": damage, "chance": chance_fields(chance)} for damage, chance in count.damage],
        },
        "ko": {
            "odds": [{"actions": row.action, "activation": row.activation, "chance": chance} for row, chance in rows],
            "by_activation": [{"activations": row.activation, "chance": c} for row, c in rows if row.ends_activation],
            "stopped": "work_limit" if count.cut_short else None,
        },
        "conditions": {name: chance_fields(chance) for name, chance in count.conditions.items()},
    }


def _factors(shares: Shares, count: Count) -> Fields:
    rows = [
        {"kind": factor.kind, "subject": factor.subject, "label": factor_label(factor, count)}
        | {name: chance_fields(difference) for name, difference in figures._asdict().items()}
        for factor, figures in shares.added
    ]
    return {"actions": shares.action, "rows": rows, "whole": shares.is_whole}
