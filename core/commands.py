from django.core.management.base import BaseCommand


class EscouadeCommand(BaseCommand):
    """A command whose `--help` lists only its own options. Django's still work, but would bury them."""

    suppressed_base_arguments = {  # noqa: RUF012
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }
