"""Moments, and what each action does."""

from tests.oracle.brute_force import as_list, find, percent_of
from tests.oracle.holding import Holding

ON_THE_FIELD = ("terrain", "end_terrain", "hazard", "clear_hazards")


class Triggers(Holding):
    def may_trigger(self, hero):
        return hero.hp

    def fire(self, hero, when, effects=None):
        """A moment, for all that the hero holds as it begins, or only for the effects given."""
        for place, effect in self.held(hero) if effects is None else effects:
            fires = effect.get("when") == when and self.may_trigger(hero) and self.ready(hero, place, effect)
            if fires and not self.is_stopped(hero, place, effect) and self.succeeds(self.odds(hero, place, effect)):
                self.spend(hero, place, effect)
                self.apply(hero, effect)

    def react(self, hero, when):
        if not self.reacting:
            self.reacting = True
            self.fire(hero, when)
            self.reacting = False

    def is_stopped(self, hero, place, effect):
        of_an_effect_skill = place[0] == "skill" and self.skill["category"] == "effect"
        return of_an_effect_skill and effect.get("target") == "foe" and self.immune(self.foe(hero), "effect_skills")

    def odds(self, hero, place, effect):
        chance = effect.get("chance", 100)
        if place[0] == "skill" and chance < 100:
            for _, scale in self.modifiers(hero, "scale_chance"):
                chance = percent_of(scale["percent"], chance)
        return min(100, chance)

    def spend(self, hero, place, effect):
        if effect.get("once"):
            hero.spent |= {place}

    def lose(self, hero, amount):
        """Take HP, and return how many were really taken."""
        lost = min(amount, hero.hp)
        hero.hp -= lost
        if lost:
            self.fire(hero, "hp_lost")
        return lost

    def hurt(self, hero, amount):
        if not self.immune(hero, "indirect"):
            self.lose(hero, amount)

    def amount(self, hero, target, effect):
        if "amount" in effect:
            return effect["amount"]
        if effect["do"] in ("drain", "recoil"):
            return percent_of(effect["percent"], self.hp_taken)
        whole = self.figure(*self.whose(hero, effect["of"])) if "of" in effect else target.max_hp
        return percent_of(effect["percent"], whole)

    def apply(self, hero, effect):
        target = self.foe(hero) if effect.get("target") == "foe" else hero
        if effect["do"] in ON_THE_FIELD:
            self.change_the_field(target, effect)
        elif target.hp:
            self.change_a_hero(hero, target, effect)

    def change_the_field(self, target, effect):
        match effect["do"]:
            case "terrain" if self.terrain != effect["terrain"]:
                self.terrain = effect["terrain"]
                self.terrain_turns = find(self.pack["terrains"], self.terrain)["turns"]
            case "end_terrain":
                self.terrain, self.terrain_turns = None, 0
            case "hazard":
                slug, layers = effect["hazard"], self.foe(target).hazards
                layers[slug] = min(layers.get(slug, 0) + 1, find(self.pack["hazards"], slug)["max_layers"])
            case "clear_hazards":
                target.hazards = {}

    def change_a_hero(self, hero, target, effect):
        match effect["do"]:
            case "hurt" | "recoil":
                self.hurt(target, self.amount(hero, target, effect))
            case "heal" | "drain":
                if not self.immune(target, "healing"):
                    target.hp = min(target.max_hp, target.hp + self.amount(hero, target, effect))
            case "shield":
                target.shield = max(target.shield, self.amount(hero, target, effect))
            case "stage":
                self.move_stage(target, effect["stat"], effect["by"], by_the_foe=target is not hero)
            case "reset_stages":
                kept = {None: lambda _: 0, "drops": lambda stage: max(0, stage), "raises": lambda stage: min(0, stage)}
                target.stages = {stat: kept[effect.get("only")](stage) for stat, stage in target.stages.items()}
            case "status":
                if target.status == "none" and not self.immune(target, effect["status"]):
                    target.status = effect["status"]
                    self.react(target, "status_gained")
            case "cure":
                target.status = "none"
            case "buff":
                slug, immunities = effect["buff"], self.modifiers(target, "immune", "buffs")
                if not any(slug in as_list(immunity["buff"]) for _, immunity in immunities):
                    target.buffs.setdefault(slug, find(self.pack["buffs"], slug).get("turns"))
            case "dispel":
                for slug in as_list(effect.get("buff", list(target.buffs))):
                    target.buffs.pop(slug, None)
            case "remove_item":
                target.has_item = False
            case "lose_uses":
                if target.last_skill:
                    target.uses[target.last_skill] = max(0, target.uses[target.last_skill] - effect["amount"])
            case "cancel":
                self.cancelled = True
            case "switch":
                self.to_switch.add(target)
            case unknown:
                raise ValueError(f"unknown trigger {unknown}")

    def move_stage(self, hero, stat, by, by_the_foe):
        if self.modifiers(hero, "invert_stages"):
            by = -by
        if by < 0 and by_the_foe and self.immune(hero, "stage_drops"):
            return
        before, hero.stages[stat] = hero.stages[stat], max(-6, min(6, hero.stages[stat] + by))
        if by_the_foe and hero.stages[stat] < before:
            self.react(hero, "stage_dropped")
