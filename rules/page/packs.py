from django.http import HttpRequest

from rules.models import Pack
from rules.shapes import Names
from rules.wording.terms import local


def pack_options(request: HttpRequest) -> list[tuple[str, str]]:
    rows = Pack.objects.order_by("id").values_list("slug", "name_en", "name_fr")
    return [(slug, local(Names(en=en, fr=fr))) for slug, en, fr in rows]
