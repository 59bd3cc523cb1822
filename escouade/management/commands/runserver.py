from django.contrib.staticfiles.management.commands import runserver

from packs.prepare import prepare_database


class Command(runserver.Command):
    help = "Serve the site for development: DEBUG is on, and edits show at once."

    def check_migrations(self) -> None:
        """Migrate and load the bundled packs, instead of warning about migrations."""
        prepare_database()
