"""The skirmish game played with real rolls, from the rules alone. It shares no code or data with the engine.

It reads a request of `POST /skirmish/attack` whose figures are all typed in.
"""

from collections import Counter

CRITICAL, ACTION_POINT, X, X_ACTION_POINT = "critical", "action point", "x", "x and action point"
SKILL_DIE = [ACTION_POINT] * 2 + [CRITICAL] * 3 + [2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 9, 10] + [X, X, X_ACTION_POINT]
ARMOR_DIE = [1] * 4 + [2] * 3 + [3] * 3 + [4] * 2
# A face lists its icons.
EFFECT_DICE = {
    "black": [["damage"]] * 5 + [["damage"] * 2] + [[]] * 3 + [["bottles"], ["reduction"], ["minus"]],
    "green": [["minus"]] * 4 + [["minus"] * 2] * 2 + [["minus"] * 3] + [["reduction"], ["damage"]] * 2 + [["bottles"]],
    "yellow": [["reduction"]] * 5 + [["reduction"] * 2] + [[], ["minus"]] * 2 + [["bottles"], ["damage"]],
    "blue": [["bottles"]] * 4
    + [["bottles"] * 2, ["stars"], ["blasts"]] * 2
    + [["bottles", "stars"], ["stars", "stars"]],
}
PRICES = ("bottles", "stars", "blasts")


def reading(face):
    return 1 if face in (CRITICAL, ACTION_POINT) else face


def passes(face, shift, number):
    if face in (X, X_ACTION_POINT):
        return False
    return face == CRITICAL if number < 1 else reading(face) + shift <= number


def bought(specials, icons):
    left, effects = dict(icons), []
    for special in specials:
        if all(left.get(icon, 0) >= special.get(icon, 0) for icon in PRICES):
            left = {icon: left.get(icon, 0) - special.get(icon, 0) for icon in PRICES}
            effects.append(special)
    return effects


class Model:
    def __init__(self, card, dice):
        self.card, self.dice = card, dice
        self.luck = card.get("luck", 0)
        self.conditions = set(card.get("conditions", ()))

    def flip(self):
        """False with no token."""
        if not self.luck:
            return False
        self.luck -= 1
        return self.dice.random() < 0.5

    def lowered(self, attribute):
        return attribute - 2 * len(self.conditions & {"frozen", "injured_arm"})

    def end_round(self):
        self.conditions -= {"frozen", "stunned"}
        if self.card.get("renews_luck"):
            self.luck = self.card.get("luck", 0)


class Victim(Model):
    def __init__(self, card, dice, covered):
        super().__init__(card, dice)
        self.covered = covered
        self.suit = card.get("power_armor")
        self.on_suit = card.get("suit_damage", 0)
        self.tokens = ["ordinary"] * card.get("wounds", 0) + ["radiation"] * card.get("radiation_wounds", 0)

    def removed(self):
        return len(self.tokens) >= self.card["health"]

    def take(self, damage, damage_type):
        for _ in range(damage):
            if self.suit and self.on_suit < self.suit["endurance"]:
                self.on_suit += 1
            elif damage_type != "radiation":
                self.tokens.append("ordinary")
            elif "ordinary" in self.tokens:
                self.tokens[self.tokens.index("ordinary")] = "radiation"
            else:
                self.tokens.append("radiation")

    def layers(self):
        if not self.suit:
            return [self.card]
        return [self.card, self.suit if self.on_suit < self.suit["endurance"] else self.suit.get("degraded", {})]

    def is_immune(self, damage_type):
        ratings = [layer.get("armor", {}).get(damage_type) for layer in self.layers()]
        return "X" in ratings or damage_type in self.card.get("immune", ())

    def blocks(self, damage_type, reduction, ignored):
        face, best = self.dice.choice(ARMOR_DIE), 0
        for layer in self.layers():
            rating = layer.get("armor", {}).get(damage_type, 0) + self.covered - reduction
            rolled = face if face <= rating and not ignored else 0
            best = max(best, rolled + layer.get("strong_armor", {}).get(damage_type, 0))
        return best

    def gain(self, condition):
        if condition not in self.card.get("immune", ()):
            self.conditions.discard({"on_fire": "frozen", "frozen": "on_fire"}.get(condition))
            self.conditions.add(condition)

    def activate(self):
        if "on_fire" in self.conditions:
            is_blocked = any(layer.get("strong_armor", {}).get("physical") for layer in self.layers())
            if not is_blocked and not self.is_immune("physical"):
                self.take(1, "physical")
            if self.dice.random() < 0.5:
                self.conditions.remove("on_fire")
        if "poisoned" in self.conditions:
            self.tokens.append("ordinary")
        for _ in range(min(self.card.get("fights_fire", 0), 2 - ("stunned" in self.conditions))):
            if passes(self.dice.choice(SKILL_DIE), 0, self.lowered(self.card["agility"])):
                self.conditions.discard("on_fire")
        self.end_round()


class Game:
    """One playing of a count. `seen` gathers what happened, each event under the name that the answer gives it."""

    def __init__(self, request, dice):
        self.request, self.dice, self.weapon = request, dice, request["weapon"]
        self.uses = {"accurate": True, "dodge": True, "tough": True, "extra_critical": False} | request.get("luck", {})
        card = request.get("attacker", {})
        self.attacker = Model(card, dice)
        is_ranged = not self.weapon.get("melee")
        self.covers = is_ranged * (request.get("cover", 0) + bool(card.get("engaged") and not self.weapon.get("mine")))
        self.victims = [Victim(request["target"], dice, self.covers > 0)]
        for other in request.get("others", ()):
            self.victims.append(Victim(other, dice, is_ranged and other.get("partial_cover", False)))
        self.is_hasty = bool(card.get("quick") or card.get("reaction") or card.get("reactions"))
        self.critical = self.weapon.get("critical") if card.get("criticals") else None
        self.points = card.get("critical_points", 0)
        self.tokens = card.get("tokens", self.weapon.get("primed", 0))
        self.shots_fired = 0
        self.seen = set()

    def target_number(self):
        is_easy = bool(self.weapon.get("melee")) and "stunned" in self.victims[0].conditions
        return self.attacker.lowered(self.attacker.card["skill"]) + 2 * (is_easy - self.covers - self.is_hasty)

    def roll_icons(self, pool):
        pool = dict(pool)
        if self.weapon.get("melee"):
            more = ["black"] * (self.attacker.lowered(self.attacker.card.get("strength", 0)) >= 7)
            more += ["green"] * self.victims[0].card.get("outnumbered", False)
            if not self.shots_fired and "charge" in self.attacker.card:
                more.append(self.attacker.card["charge"])
            for colour in more:
                pool[colour] = min(4, pool.get(colour, 0) + 1)
        icons = {}
        for colour, count in pool.items():
            for _ in range(count):
                for icon in self.dice.choice(EFFECT_DICE[colour]):
                    icons[icon] = icons.get(icon, 0) + 1
        return icons

    def test_skill(self, face, minus):
        """Whether the shot lands, and whether the model aimed at dodges it."""
        number = self.target_number()
        if not passes(face, -minus, number):
            return self.uses["accurate"] and passes(face, -minus - 2, number) and self.attacker.flip(), False
        narrow = face != CRITICAL and not passes(face, 2 - minus, number)
        return True, self.uses["dodge"] and narrow and self.victims[0].flip()

    def harm(self, victim, profile, icons, walked):
        effects = bought(profile.get("specials", ()), icons)
        extra = icons.get("damage", 0) + sum(e["by"] for e in effects if e["do"] == "damage")
        reduction = walked + icons.get("reduction", 0) + sum(e["by"] for e in effects if e["do"] == "armor_reduction")
        printed = {profile.get("damage_type", self.weapon["damage_type"]): profile["damage"]}
        is_ignored, through = any(e["do"] == "ignore_armor" for e in effects), {}
        for damage_type, damage in (printed | profile.get("other_damage", {})).items():
            if not victim.is_immune(damage_type):
                through[damage_type] = max(0, damage + extra - victim.blocks(damage_type, reduction, is_ignored))
        first = next((damage_type for damage_type, damage in through.items() if damage), None)
        if first and self.uses["tough"] and victim.flip():
            through[first] -= 1
        for damage_type, damage in through.items():
            victim.take(damage, damage_type)
        for effect in effects:
            if effect["do"] == "condition":
                victim.gain(effect["condition"])
        return sum(through.values())

    def attack(self):
        first, dealt = not self.shots_fired, Counter()
        critical = self.critical and self.points >= self.critical["meter"]
        profile = self.critical if critical else self.weapon
        shots = 1 if critical else self.weapon.get("shots", 1)
        pool = profile.get("long_dice" if self.request.get("band") == "long" and not critical else "dice", {})
        walked = earned = 0
        for _ in range(shots):
            icons, face, lands, dodged = self.roll_icons(pool), None, True, False
            if not critical and not self.weapon.get("mine"):
                face = self.dice.choice(SKILL_DIE)
                lands, dodged = self.test_skill(face, icons.get("minus", 0))
            if first and not self.is_hasty and face in (ACTION_POINT, X_ACTION_POINT):
                self.seen.add(("action_point",))
            for n, victim in enumerate(self.victims):
                if lands and not (dodged and n == 0) and not victim.card.get("full_cover"):
                    dealt[n] += self.harm(victim, profile, icons, walked)
                    if not self.shots_fired:
                        self.seen.add((n, "hit"))
            if lands and (self.weapon.get("area") or not dodged):
                walked, earned = walked + 1, earned + 1 + (face == CRITICAL)
            else:
                walked = 0
            if not self.shots_fired:
                self.seen.add(("removed", sum(victim.removed() for victim in self.victims)))
            self.shots_fired += 1
        if critical:
            self.points = 0
        elif self.critical and earned:
            self.points += earned if shots == 1 else 1
            if shots == 1 and self.uses["extra_critical"] and self.points < self.critical["meter"]:
                self.points += self.attacker.flip()
        if first:
            for n, victim in enumerate(self.victims):
                self.seen.add((n, "damage", dealt[n]))
                self.seen.update((n, "condition", condition) for condition in victim.conditions)

    def act(self):
        if self.weapon.get("mine") and self.shots_fired:
            return
        if self.tokens < self.weapon.get("primed", 0):
            self.tokens += 1
        else:
            self.tokens -= self.weapon.get("primed", 0)
            self.attack()

    def actions_now(self):
        if self.weapon.get("slow") or self.weapon.get("mine"):
            return 1
        return max(1, self.attacker.card.get("reactions", 2) - ("stunned" in self.attacker.conditions))

    def play(self):
        action = activation = 0
        while True:
            activation += 1
            for left in reversed(range(self.actions_now())):
                action += 1
                self.act()
                if not left:
                    for victim in self.victims:
                        victim.activate()
                for n, victim in enumerate(self.victims):
                    if victim.removed():
                        self.seen.add((n, "ko", action, activation))
                if action == self.request.get("actions", 6):
                    return self.seen
            self.attacker.end_round()


def simulate(request, dice, runs):
    """In how many of the runs each event happens."""
    return Counter(event for _ in range(runs) for event in Game(request, dice).play())
