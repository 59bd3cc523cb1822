"""The entries of each hero pack's current revision, for the admin. The engine reads the revision itself."""

from django.db import models

from packs.models import Entry, Named, WithEffects
from packs.write_guard import Published


class Type(Entry):
    color = models.CharField(max_length=7, blank=True)
    icon = models.CharField(max_length=60, blank=True)


class Matchup(Published):
    """A cell of the type chart that is not ×1."""

    defender = models.ForeignKey(Type, models.CASCADE, related_name="takes")
    attacker = models.ForeignKey(Type, models.CASCADE, related_name="deals")
    percent = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["defender", "attacker"], name="matchup_cell")]

    def __str__(self) -> str:
        return f"{self.attacker} → {self.defender}: {self.percent}%"


class Trait(Entry):
    up = models.CharField(max_length=10)
    down = models.CharField(max_length=10)


# `type` is DO_NOTHING here and on Hero: publishing deletes a type only once nothing points to it.
class Skill(Entry, WithEffects):
    type = models.ForeignKey(Type, models.DO_NOTHING, related_name="skills")
    category = models.CharField(max_length=8)
    power = models.PositiveSmallIntegerField(null=True, blank=True)
    damage = models.PositiveSmallIntegerField(null=True, blank=True)
    power_scales_with = models.CharField(max_length=14, blank=True)
    uses = models.PositiveSmallIntegerField()
    priority = models.SmallIntegerField()
    strikes = models.JSONField()
    tags = models.JSONField(blank=True)
    attack_stat = models.CharField(max_length=14, blank=True)
    defense_stat = models.CharField(max_length=10, blank=True)


class Hero(Entry):
    type = models.ForeignKey(Type, models.DO_NOTHING, related_name="heroes")
    hp = models.PositiveSmallIntegerField()
    attack = models.PositiveSmallIntegerField()
    defense = models.PositiveSmallIntegerField()
    sp_attack = models.PositiveSmallIntegerField()
    sp_defense = models.PositiveSmallIntegerField()
    speed = models.PositiveSmallIntegerField()
    image = models.URLField(max_length=2000, blank=True)
    icon = models.CharField(max_length=60, blank=True)
    skills: "models.ManyToManyField[Skill, LearnedSkill]" = models.ManyToManyField(
        Skill, through="LearnedSkill", related_name="heroes"
    )

    class Meta(Entry.Meta):
        verbose_name_plural = "heroes"


class Passive(Named, WithEffects):
    hero = models.OneToOneField(Hero, models.CASCADE)


class LearnedSkill(Published):
    hero = models.ForeignKey(Hero, models.CASCADE)
    skill = models.ForeignKey(Skill, models.CASCADE)
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["hero_id", "position"]
        constraints = [models.UniqueConstraint(fields=["hero", "skill"], name="learned_once")]

    def __str__(self) -> str:
        return f"{self.hero}: {self.skill}"


class Item(Entry, WithEffects):
    only_for = models.JSONField(null=True, blank=True)
    icon = models.CharField(max_length=60, blank=True)


class Terrain(Entry, WithEffects):
    turns = models.PositiveSmallIntegerField()


class Hazard(Entry, WithEffects):
    max_layers = models.PositiveSmallIntegerField()


class Buff(Entry, WithEffects):
    turns = models.PositiveSmallIntegerField(null=True, blank=True)
    scope = models.CharField(max_length=4)
    icon = models.CharField(max_length=60, blank=True)


# `item` and `trait` are DO_NOTHING, as a hero's type is.
class HeroSet(Named):
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="sets")
    slug = models.SlugField(max_length=60)
    position = models.PositiveIntegerField()
    item = models.ForeignKey(Item, models.DO_NOTHING, null=True, blank=True, related_name="sets")
    trait = models.ForeignKey(Trait, models.DO_NOTHING, null=True, blank=True, related_name="sets")
    points = models.JSONField(blank=True)
    skills = models.JSONField(blank=True)

    class Meta:
        verbose_name = "set"
        ordering = ["hero_id", "position"]
        constraints = [models.UniqueConstraint(fields=["hero", "slug"], name="heroset_slug")]
