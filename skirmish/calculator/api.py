"""The route `POST /skirmish/attack`, and the fields of its answer."""

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from core.api import chance_fields, examples, fault_rows, json_response
from core.odds import Budget
from core.pages.link_previews import link_to_share
from core.pages.links import absolute_url
from core.schemas import JsonDict
from packs.repository import PackRepository
from skirmish.calculator.calculate import Calculation, calculate, explain
from skirmish.calculator.resolve import ResolvedAttack, resolve
from skirmish.calculator.schemas import AttackAnswer, AttackRequest
from skirmish.calculator.wording import factor_label, sentence
from skirmish.engine.armor import armor_rating, is_immune
from skirmish.engine.count import RemovalCount
from skirmish.engine.factors import Contributions
from skirmish.engine.profile import AppliedBonus, is_for_weapons
from skirmish.engine.side_effects import action_point, scatter
from skirmish.links import attack_query
from skirmish.wording.effects import change_text, mod_texts

router = Router(tags=["skirmish"])

_TYPED_IN = {
    "attacker": {"skill": 7, "luck": 2},
    "weapon": {"damage": 2, "damage_type": "physical", "dice": {"black": 1, "yellow": 1}},
    "target": {"health": 6, "armor": {"physical": 2}},
    "cover": 1,
}
_BY_CARDS = {
    "attacker": {"unit": "beachcomber"},
    "weapon": {"card": "customs-carbine", "mod": "sextant-sight"},
    "target": {"unit": "harpooner", "heroic": True},
    "explain": True,
}


@router.post(
    "/skirmish/attack",
    response=AttackAnswer,
    summary="The exact odds of an attack",
    operation_id="skirmish_attack",
    openapi_extra=examples(typed_in=_TYPED_IN, by_cards=_BY_CARDS),
)
def attack(request: HttpRequest, body: Body[AttackRequest]) -> HttpResponse:
    """The attacker repeats one action on a target that does not answer, over every way that the dice can fall."""
    budget = Budget()
    result = calculate(resolve(body, PackRepository()), budget)
    added = explain(result, budget) if body.explain else None
    return json_response(_answer_fields(result, added, absolute_url(request, "skirmish")))


def _answer_fields(result: Calculation, contributions: Contributions | None, page_url: str) -> JsonDict:
    resolved, count = result.resolved, result.counts[0]
    given = resolved.request.model_dump(mode="json", exclude_defaults=True, exclude={"pack", "explain"})
    return {
        "pack": resolved.catalogue.slug,
        "revision": resolved.catalogue.revision,
        **_odds_fields(count),
        "shot": _shot_fields(count),
        "changes": _change_rows(resolved),
        "action_point": chance_fields(action_point(count)),
        "scatter": [{"inches": inches, "chance": chance_fields(chance)} for inches, chance in scatter(count)],
        "others": [_odds_fields(other) for other in result.counts[1:]],
        "removed": result.removed and [chance_fields(chance) for chance in result.removed],
        "factors": contributions and _factor_fields(contributions, count),
        "text": sentence(result),
        "url": link_to_share(f"{page_url}?{attack_query(resolved.catalogue, given)}"),
        "warnings": fault_rows(result.warnings),
    }


def _shot_fields(count: RemovalCount) -> JsonDict:
    attack, roll, target = count.attack, count.first_roll, count.target
    first, *others = (
        {
            "damage": damage,
            "damage_type": damage_type,
            "armor": armor_rating(target.protection, damage_type, attack.in_cover()),
            "strong_armor": getattr(target.protection.strong_armor, damage_type),
            "immune": is_immune(target, not target.suit_left, damage_type),
        }
        for damage_type, damage in roll.mode.damage_by_type.items()
    )
    return {
        "skill": attack.attacker.skill,
        "penalties": {} if roll.target_number is None else attack.penalties(count.activation),
        "bonus": 0 if roll.target_number is None else count.first_bonus,
        "target_number": roll.target_number,
        "dice": dict(roll.dice),
        **first,
        "other_damage": others,
        "lasts": target.damage_to_remove(roll.mode.damage_type),
    }


def _change_rows(resolved: ResolvedAttack) -> list[JsonDict]:
    """List what the models' cards add. Dice and damage are listed only if they go to this attack's weapon."""
    weapon, mod = resolved.weapon, resolved.mod
    for_weapon = resolved.attacker.weapon_changes(weapon)

    def row(path: str, change: AppliedBonus) -> JsonDict:
        return {"model": path, "kind": change.kind, "source": change.source.slug, "text": change_text(change)}

    rows = [
        row("attacker", change)
        for change in resolved.attacker.changes
        if not is_for_weapons(change.bonus) or change in for_weapon
    ]
    if mod:
        texts = mod_texts(mod, weapon)
        rows += [{"model": "attacker", "kind": "weapon_mod", "source": mod.slug, "text": text} for text in texts]
    paths = ("target", *(f"others.{index}" for index in range(len(resolved.targets) - 1)))
    for path, profile in zip(paths, resolved.targets, strict=True):
        rows += [row(path, change) for change in profile.changes if not is_for_weapons(change.bonus)]
    return rows


def _odds_fields(count: RemovalCount) -> JsonDict:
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


def _factor_fields(contributions: Contributions, count: RemovalCount) -> JsonDict:
    rows = [
        {"kind": factor.kind, "subject": factor.subject, "label": factor_label(factor, count)}
        | {name: chance_fields(difference) for name, difference in figures._asdict().items()}
        for factor, figures in contributions.added
    ]
    return {"actions": contributions.action, "rows": rows, "whole": contributions.is_whole}
