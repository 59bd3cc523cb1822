"""Text that shows nothing."""

import re

# Spaces, Unicode's default ignorable code points, and the blank Braille pattern.
_INVISIBLE = re.compile(
    r"[\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]*+"
)


def is_invisible(text: str) -> bool:
    return _INVISIBLE.fullmatch(text) is not None
