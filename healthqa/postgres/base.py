"""Django's PostgreSQL backend, connecting to `DATABASE_URL` or else to the private server."""

import os
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg import sql

from healthqa.domain.errors import HealthqaError
from healthqa.postgres.programs import OLDEST_MAJOR
from healthqa.postgres.server import private_server

CONNECT_TIMEOUT_S = 5


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        address = os.environ.get("DATABASE_URL") or private_server().address()
        parameters = conn_params | {"conninfo": address, "connect_timeout": CONNECT_TIMEOUT_S}
        try:
            with suppress(psycopg.OperationalError):
                return super().get_new_connection(parameters)
            _create_database(parameters)
            return super().get_new_connection(parameters)
        except psycopg.ProgrammingError as error:
            # Its own message would repeat the address, password and all.
            raise HealthqaError(
                "DATABASE_URL is not a PostgreSQL address; write it as "
                "postgresql://user:password@host:5432/name, or unset it."
            ) from error
        except psycopg.OperationalError as error:
            cause = str(error).splitlines()[0].rpartition(": ")[2].strip()
            fix = (
                "check DATABASE_URL and that its server is running"
                if os.environ.get("DATABASE_URL")
                else "try again"
            )
            raise HealthqaError(f"The database cannot be reached ({cause}); {fix}.") from error

    def check_database_version_supported(self) -> None:
        if self.get_database_version()[0] < OLDEST_MAJOR:
            raise HealthqaError(
                f"DATABASE_URL's server is too old; use PostgreSQL {OLDEST_MAJOR} or later."
            )


def _create_database(parameters: dict[str, Any]) -> None:
    name = parameters["dbname"]
    elsewhere: dict[str, Any] = parameters | {"dbname": "postgres", "autocommit": True}
    with psycopg.connect(**elsewhere) as server:
        try:
            server.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
        except (psycopg.errors.DuplicateDatabase, psycopg.errors.UniqueViolation):
            pass  # Another command made it first.
        except psycopg.errors.InsufficientPrivilege as error:
            raise HealthqaError(
                f"DATABASE_URL's user may not open or create the database {name}; create it for "
                "that user."
            ) from error
