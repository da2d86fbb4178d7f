"""Plain SQL, for what the ORM cannot say or says slowly."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import psycopg
from django.db import connection
from numpy.typing import DTypeLike, NDArray

# PostgreSQL's binary format for COPY. A row is a count and then fields, each a length and bytes.
_COPY_START, _COPY_END, _NULL = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff" * 2, b"\xff" * 4


@contextmanager
def driver_cursor() -> Iterator[psycopg.Cursor[tuple[Any, ...]]]:
    """A cursor on Django's connection that can copy, and bind and return binary values."""
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        yield cursor


def query(statement: str, *parameters: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.description else []


def bulk_query(statement: str, *parameters: object) -> list[tuple[Any, ...]]:
    with driver_cursor() as cursor:
        cursor.execute(statement, parameters, binary=True)
        return cursor.fetchall() if cursor.description else []


def copy_rows(table_and_columns: str, types: str, rows: Iterable[Sequence[object]]) -> None:
    """`types` names each column's, with spaces between: binary rows load faster."""
    statement = f"COPY {table_and_columns} FROM STDIN (FORMAT binary)"
    with driver_cursor() as cursor, cursor.copy(statement) as copy:
        copy.set_types(types.split())
        for row in rows:
            copy.write_row(row)


def copy_columns(table_and_columns: str, batches: Iterable[Sequence[NDArray[Any]]]) -> None:
    """For columns of fields that are encoded already, which is four times faster than by row."""
    statement = f"COPY {table_and_columns} FROM STDIN (FORMAT binary)"
    with driver_cursor() as cursor, cursor.copy(statement) as copy:
        copy.write(_COPY_START)
        for columns in batches:
            counts = np.array([len(columns).to_bytes(2)], object).repeat(len(columns[0]))
            copy.write(b"".join(np.column_stack([counts, *columns]).ravel().tolist()))
        copy.write(_COPY_END)


def text_field(text: str | None) -> bytes:
    return _NULL if text is None else len(data := text.encode()).to_bytes(4) + data


def number_fields(numbers: NDArray[Any], kind: DTypeLike) -> NDArray[Any]:
    """`kind` is big-endian, and as wide as the column. NaN stands for null."""
    is_null = np.isnan(numbers)
    packed = np.empty(len(numbers), [("length", ">i4"), ("number", kind)])
    packed["length"], packed["number"] = np.dtype(kind).itemsize, np.where(is_null, 0, numbers)
    fields = packed.view(f"V{packed.itemsize}").astype(object)
    fields[is_null] = _NULL
    return fields
