from django.db import models
from django.http import Http404
from django.utils import timezone


class Owner(models.Model):
    """An anonymous player, who owns teams and packs. Only the player's keys are stored."""

    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"owner {self.pk}"

    def lock(self) -> None:
        """Lock this owner until the transaction ends, for a write that depends on everything it owns."""
        if not Owner.objects.select_for_update().filter(pk=self.pk).values_list("pk"):
            raise Http404  # the owner has just been merged into another


class Key(models.Model):
    """A device's or a recovery link's token. Only its digest is stored, so a copy of the database opens nothing."""

    class Kind(models.TextChoices):
        DEVICE = "device"
        RECOVERY = "recovery"

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="keys")
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} key of {self.owner}"


class Usage(models.Model):
    """How many bytes one network address has added to the database: see `core.owners.storage`."""

    address = models.CharField(max_length=32, primary_key=True)  # a keyed digest, not the address itself
    size = models.BigIntegerField(default=0)
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address
