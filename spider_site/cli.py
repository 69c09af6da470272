"""The `spider` command."""

import os
import sys


def main() -> None:
    # Imported here because worker processes import this module and need no Django.
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
    execute_from_command_line(["spider", *sys.argv[1:]])
