from django.contrib.staticfiles.management.commands import runserver

from packs.prepare import prepare_database


class Command(runserver.Command):
    help = "Serve the site for development: DEBUG is on, and edits show at once."

    def check_migrations(self) -> None:
        """Django would only warn of them, and the page needs the bundled packs too."""
        prepare_database()
