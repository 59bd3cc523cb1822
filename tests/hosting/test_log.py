"""A visitor's bad request is no fault of the site, so it leaves no traceback in the log."""

import pytest

from escouade.log import RedactingFormatter

DIGITS = "7" * 17_000


@pytest.mark.parametrize(
    ("address", "line"),
    [
        (f"/?pack={DIGITS}&was.pack=starter", "Unsafe redirect exceeding 16384 characters"),
        (f"/roster?pack={DIGITS}", "Unsafe redirect exceeding 16384 characters"),
        ("/?" + "a=1&" * 5000, "The number of GET/POST parameters exceeded settings.DATA_UPLOAD_MAX_NUMBER_FIELDS."),
    ],
    ids=["calculator", "one against all", "too many fields"],
)
def test_a_request_that_is_far_too_long_is_logged_in_one_line(client, db, caplog, address, line):
    assert client.get(address).status_code == 400
    assert [RedactingFormatter().format(record) for record in caplog.records] == [line]
