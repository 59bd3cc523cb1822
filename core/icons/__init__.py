"""The icons that a pack may give its entries. Their files are in `static/vendor/game-icons/`."""

import zlib
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, Field, StrictStr

from core.faults import Fault
from core.icons.names import GROUPS, NAMES
from core.schemas import matching


def _vendored(name: str) -> str:
    if name not in NAMES:
        raise Fault("icon", details={"given": name}, suggestions=tuple(get_close_matches(name, NAMES))).as_error()
    return name


Icon = Annotated[
    StrictStr,
    Field(max_length=60, examples=["flame"], description="The name of one of the site's icons, from game-icons.net."),
    AfterValidator(_vendored),
]
Color = Annotated[StrictStr, matching("#(?:[0-9a-fA-F]{3}){1,2}", "color"), AfterValidator(str.lower)]


def default_face(name: str) -> str:
    """Return the icon of a hero or a unit that has none. The same name always gets the same one."""
    masks = GROUPS["masks"]
    return masks[zlib.crc32(name.encode()) % len(masks)]
