"""Puts the failures that a person can fix into a sentence."""

import errno

from django.db import InterfaceError, OperationalError, ProgrammingError
from django.db.migrations.exceptions import MigrationSchemaMissing
from psycopg.errors import DiskFull, InsufficientPrivilege

from healthqa.domain.errors import HealthqaError

_DISK_FULL = "The disk is full; free some space and try again."


def plain_words(error: BaseException) -> str | None:
    """None for a fault in healthqa itself."""
    match error:
        case HealthqaError():
            return str(error)
        case OperationalError(__cause__=DiskFull()) | OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return _DISK_FULL
        case ProgrammingError(__cause__=InsufficientPrivilege()) | MigrationSchemaMissing():
            return "DATABASE_URL's user may not change its database; make that user its owner."
        case OperationalError() | InterfaceError():
            return (
                "The database stopped part-way, which leaves nothing half-saved; check that the"
                " disk has free space and try again."
            )
        case OSError(filename=None):
            return f"The system refused ({error.strerror or error})."
        case OSError():
            return f"{error.filename} cannot be used ({error.strerror})."
    return None
