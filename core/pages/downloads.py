import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_NOT_FOR_A_FILE_NAME = re.compile(r"[^\w '’()+-]+")


def download(content: str | bytes, content_type: str, name: str, suffix: str) -> HttpResponse:
    """`name` may be any text that a user typed."""
    stem = " ".join(_NOT_FOR_A_FILE_NAME.sub(" ", name).split()) or "escouade"
    disposition = content_disposition_header(as_attachment=True, filename=stem + suffix)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
