import zlib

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

    def text(self) -> str:
        return zlib.decompress(self.content).decode()


class SentFile(models.Model):
    """A file or a paste that holds tables, kept while its sender chooses how it is read."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=random_code)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="sent_files")
    base = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")  # null for a new pack
    name = models.CharField(max_length=255, blank=True)  # empty for a paste
    content = models.BinaryField()  # compressed
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.code

    def read(self) -> bytes | str:
        content = zlib.decompress(self.content)
        return content if self.name else content.decode()


class RememberedChoices(models.Model):
    """What an owner said that headers and values mean. Merged owners have several rows, until their next upload."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="remembered_choices")
    answers = models.TextField()  # a JSON object, oldest first: PostgreSQL's own JSON keeps neither order nor a NUL

    def __str__(self) -> str:
        return f"choices of {self.owner}"
