"""The command line."""

import os
import sys


def main() -> None:
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "healthqa.settings"
    execute_from_command_line(sys.argv)
