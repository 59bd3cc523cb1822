from django.contrib.auth.management.commands import createsuperuser

from packs.prepare import prepare_database


class Command(createsuperuser.Command):
    help = "Make an account for the admin, which is at /admin/."

    def check_migrations(self) -> None:
        """Django would only warn of them, and this may be the first command that a home sees."""
        prepare_database()
