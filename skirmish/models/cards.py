"""The present entries of each skirmish pack. The engine does not read them: it reads the revision.

A JSON column holds that field as a pack file writes it, defaults left out.
"""

from django.db import models

from packs.models import Entry, WithEffects
from packs.write_guard import Published


class Card(Entry):
    icon = models.CharField(max_length=60, blank=True)

    class Meta(Entry.Meta):
        abstract = True


class Gear(Card, WithEffects):
    cost = models.PositiveSmallIntegerField()

    class Meta(Card.Meta):
        abstract = True


class Protective(Gear):
    armor = models.JSONField(blank=True)
    strong_armor = models.JSONField(blank=True)

    class Meta(Gear.Meta):
        abstract = True


class Die(Entry):
    faces = models.JSONField()

    class Meta(Entry.Meta):
        verbose_name_plural = "dice"


class Faction(Card, WithEffects):
    color = models.CharField(max_length=7, blank=True)


class Weapon(Card):
    cost = models.PositiveSmallIntegerField()
    skill = models.CharField(max_length=10)
    damage = models.PositiveSmallIntegerField()
    damage_type = models.CharField(max_length=10)
    other_damage = models.JSONField(blank=True, default=dict)
    short = models.JSONField(blank=True)
    long = models.JSONField(null=True, blank=True)
    shots = models.PositiveSmallIntegerField()
    slow = models.BooleanField()
    primed = models.PositiveSmallIntegerField(null=True, blank=True)
    mine = models.BooleanField()
    area = models.CharField(max_length=10, blank=True)
    scatter = models.PositiveSmallIntegerField(null=True, blank=True)
    unique = models.BooleanField()
    natural = models.BooleanField(default=False)
    critical = models.JSONField(null=True, blank=True)
    specials = models.JSONField(blank=True)
    unmodelled = models.BooleanField()


# A faction's members are moved or removed later in the same transaction, and the database checks them as it commits.
class Unit(Protective):
    faction = models.ForeignKey(Faction, models.DO_NOTHING, null=True, blank=True, related_name="units")
    kind = models.CharField(max_length=10)
    max_models = models.PositiveSmallIntegerField()
    unique = models.BooleanField()
    health = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()
    perception = models.PositiveSmallIntegerField()
    endurance = models.PositiveSmallIntegerField()
    charisma = models.PositiveSmallIntegerField()
    intelligence = models.PositiveSmallIntegerField()
    agility = models.PositiveSmallIntegerField()
    luck = models.PositiveSmallIntegerField()
    skills = models.JSONField(blank=True)
    move = models.CharField(max_length=10)
    charge = models.CharField(max_length=10)
    awareness = models.CharField(max_length=10)
    presence = models.CharField(max_length=10)
    handler = models.BooleanField()
    reactions = models.PositiveSmallIntegerField(null=True, blank=True)
    weapons: "models.ManyToManyField[Weapon, OwnWeapon]" = models.ManyToManyField(
        Weapon, through="OwnWeapon", related_name="units"
    )


class OwnWeapon(Published):
    unit = models.ForeignKey(Unit, models.CASCADE)
    weapon = models.ForeignKey(Weapon, models.CASCADE)
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["unit_id", "position"]
        constraints = [models.UniqueConstraint(fields=["unit", "position"], name="own_weapon_position")]

    def __str__(self) -> str:
        return f"{self.unit}: {self.weapon}"


class Armor(Protective):
    pass


class PowerArmor(Protective):
    endurance = models.PositiveSmallIntegerField()
    degraded = models.JSONField(blank=True)


class Mod(Gear):
    fits = models.JSONField()
    specials = models.JSONField(blank=True)


class SkirmishItem(Gear):
    cures = models.JSONField(blank=True)
    heals = models.PositiveSmallIntegerField()
    only_for = models.JSONField(blank=True)


class LeaderCard(Gear):
    faction = models.ForeignKey(Faction, models.DO_NOTHING, null=True, blank=True, related_name="leader_cards")
