import pytest
from django.contrib.auth.models import User

from packs.publish import publish
from tests.admin.visitor import Operator
from tests.packs.samples import small


@pytest.fixture
def operator(client, db):
    """Signed in, on a site that also holds the pack `small`."""
    publish(small())
    client.force_login(User.objects.create_superuser("operator"))
    return Operator(client)
