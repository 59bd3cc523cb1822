"""The format of the log. It is loaded before the apps, so it must import no model."""

import copy
import logging
import re

from core.pages.codes import CODE_LENGTH

_SECRETS = re.compile(
    r"\b[0-9a-f]{40}\b"  # a device's token, or a recovery link's
    rf"|(?<=[/=('\"-])[a-z2-7]{{{CODE_LENGTH}}}\b"  # the code of a team, a share or a pack
    r"|(?<=Failing row contains ).*"  # a whole row, in a PostgreSQL error
    r"|(?<=://)[^/\s]*(?=@)",  # the password in a URL
    re.IGNORECASE,
)


class RedactingFormatter(logging.Formatter):
    """Hides tokens, link codes and passwords, which a URL or an error's text may contain."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):  # a request that Django refuses is no fault in our code
            record = copy.copy(record)
            record.exc_info = record.exc_text = None
        return _SECRETS.sub("***", super().format(record))
