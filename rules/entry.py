"""What the packs of both games are made of."""

from typing import Annotated

from pydantic import AfterValidator, StrictInt, WithJsonSchema

from rules.faults import Fault
from rules.shapes import Description, Name, Shape, Slug


class Entry(Shape):
    slug: Slug | None = None
    name: Name | None = None
    description: Description | None = None


class PackEntry(Entry):
    slug: Slug
    name: Name


def _known_format(version: int) -> int:
    if version != 1:
        raise Fault("format", details={"given": version}).as_error()
    return version


Format = Annotated[StrictInt, AfterValidator(_known_format), WithJsonSchema({"type": "integer", "const": 1})]
