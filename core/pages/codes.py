"""The unguessable codes in the URLs of teams, shares and packs. Migrations import this module by name.

Codes are in one case, so that a link survives being typed or lower-cased.
"""

import re
import secrets
from base64 import b32encode

from django.utils.crypto import salted_hmac

CODE_LENGTH = 14  # 70 bits
_CODE = re.compile(f"[a-z2-7]{{{CODE_LENGTH}}}")


def is_code(text: str) -> bool:
    return _CODE.fullmatch(text) is not None


def random_code() -> str:
    return _code(secrets.token_bytes(10))


def code_for(*parts: object) -> str:
    """Derive a code from `parts` and the secret key, so that a form that is sent twice creates one object."""
    return _code(salted_hmac("escouade.codes", repr(parts), algorithm="sha256").digest())


def _code(entropy: bytes) -> str:
    return b32encode(entropy).decode().lower()[:CODE_LENGTH]
