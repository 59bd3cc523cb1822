from django.contrib.auth.management.commands import createsuperuser

from packs.prepare import prepare_database


class Command(createsuperuser.Command):
    help = "Make an account for the admin, which is at /admin/."

    def check_migrations(self) -> None:
        """Set up the database instead of warning about migrations: this may be a new site's first command."""
        prepare_database()
