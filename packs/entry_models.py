"""What the entry models of both games share."""

from django.db import models

from packs.models import Pack
from packs.write_guard import Published


class Named(Published):
    name_en = models.CharField(max_length=60)
    name_fr = models.CharField(max_length=60)
    description_en = models.TextField(blank=True)
    description_fr = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name_en


class Entry(Named):
    pack = models.ForeignKey(Pack, models.CASCADE)
    slug = models.SlugField(max_length=60)
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True
        ordering = ["pack_id", "position"]
        constraints = [models.UniqueConstraint(fields=["pack", "slug"], name="%(class)s_slug")]


class WithEffects(models.Model):
    effects = models.JSONField(default=list, blank=True)
    unmodelled = models.BooleanField(default=False)

    class Meta:
        abstract = True
