import json
import zlib
from typing import Any

from django.db import models

from core.owners.models import Owner
from core.pages.codes import CODE_LENGTH, random_code
from packs.models import Revision


class PendingUpload(models.Model):
    """A file that has been read and checked, while its sender looks at what it would change."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=random_code)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="pending_uploads")
    base = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")  # null for a new pack
    content = models.BinaryField()  # its canonical text, compressed
    source = models.CharField(max_length=200, blank=True)  # the pack and revision that it was downloaded from
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.code

    def document(self) -> Any:
        return json.loads(zlib.decompress(self.content))
