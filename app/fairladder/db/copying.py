"""Copies a whole database: for backups, restores, and the move to PostgreSQL.

A copy replaces all that its target holds with its source as it is at one moment, or changes nothing. Both must be in
the present format. `check` is called near the end, with other writers locked out of the target. It may raise.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Date,
    Table,
    Text,
    cast,
    delete,
    func,
    insert,
    select,
    type_coerce,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import AddConstraint, DropConstraint
from sqlalchemy.types import NullType

from fairladder.db.database import Database, locked_error
from fairladder.db.id_marks import id_marks, raise_id_marks
from fairladder.db.models import Base

_ROWS_AT_ONCE = 2000
_PAGES_AT_ONCE = 32
"""Fewer than an empty database has, so that there is always a step before the last."""


def stop_logging_ahead(database: Database) -> None:
    """Until it is next opened, a SQLite database's new pages are written once, and its file is whole by itself.

    A journal still undoes an unfinished change. It fails while another process has the database open.
    """
    database.engine.dispose()
    with database.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = DELETE")


def copy_pages(source: Database, target: Database, check: Callable[[], None] = lambda: None) -> None:
    """From SQLite to SQLite, without looking at a row."""

    def after_step(status: int, left: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # The driver would try again for ever.
            raise locked_error()
        if 0 < left <= _PAGES_AT_ONCE:
            check()

    stop_logging_ahead(target)
    with source.snapshot() as reading, target.engine.connect() as writing, _driver(reading) as pages:
        id_marks(reading)  # A snapshot begins with its first read.
        pages.backup(writing.connection.driver_connection, pages=_PAGES_AT_ONCE, progress=after_step)


def copy_rows(source: Database, target: Database, check: Callable[[], None] = lambda: None) -> None:
    """Between SQLite and PostgreSQL, either way."""
    load, in_bulk = (_insert, _sqlite_in_bulk) if target.path else (_stream, _postgresql_in_bulk)
    with source.snapshot() as reading, target.transaction() as writing:
        with in_bulk(writing):
            for table in reversed(Base.metadata.sorted_tables):
                writing.execute(delete(table))
            for table in Base.metadata.sorted_tables:
                stored = select(*(_as_sqlite_stores(column, reading) for column in table.c))
                rows = reading.execute(stored.order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE))
                with closing(rows):
                    load(writing, table, map(tuple, rows))
        check()
        raise_id_marks(writing, id_marks(reading))


def _as_sqlite_stores(column: ColumnElement[Any], reading: Connection) -> ColumnElement[Any]:
    """PostgreSQL takes these forms too, so that no JSON or time is decoded on the way."""
    if isinstance(column.type, JSON):
        return cast(column, Text)
    if isinstance(column.type, Date) and reading.dialect.name != "sqlite":
        return func.to_char(column, "YYYY-MM-DD")
    return type_coerce(column, NullType)


def _insert(writing: Connection, table: Table, rows: Iterator[tuple[Any, ...]]) -> None:
    with _driver(writing) as sqlite:
        sqlite.executemany(str(insert(table).compile(writing)), rows)


def _stream(writing: Connection, table: Table, rows: Iterator[tuple[Any, ...]]) -> None:
    names = writing.dialect.identifier_preparer
    statement = f"COPY {names.format_table(table)} ({', '.join(map(names.format_column, table.c))}) FROM STDIN"
    with _driver(writing) as postgresql, postgresql.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)


@contextmanager
def _sqlite_in_bulk(writing: Connection) -> Iterator[None]:
    """Builds indexes once, at the end. They keep their order, by which SQLite chooses between equals."""
    writing.exec_driver_sql("PRAGMA defer_foreign_keys = ON")  # A row may point to a later one.
    listing = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL ORDER BY rowid"
    indexes = writing.exec_driver_sql(listing).all()
    for index in indexes:
        writing.exec_driver_sql(f'DROP INDEX "{index.name}"')
    yield
    for index in indexes:
        writing.exec_driver_sql(index.sql)


@contextmanager
def _postgresql_in_bulk(writing: Connection) -> Iterator[None]:
    """Builds indexes and checks references once, at the end, and tells the planner what the tables now hold."""
    tables = Base.metadata.sorted_tables
    keys = [key for table in tables for key in table.foreign_key_constraints]
    indexes = [index for table in tables for index in table.indexes]
    for key in keys:
        writing.execute(DropConstraint(key))
    for index in indexes:
        index.drop(writing)
    yield
    for index in indexes:
        index.create(writing)
    for key in keys:
        writing.execute(AddConstraint(key, isolate_from_table=False))
    writing.exec_driver_sql(f"ANALYZE {', '.join(map(writing.dialect.identifier_preparer.format_table, tables))}")


@contextmanager
def _driver(connection: Connection) -> Iterator[Any]:
    """The driver's own connection, whose errors come out as SQLAlchemy's."""
    try:
        yield connection.connection.driver_connection
    except connection.dialect.loaded_dbapi.Error as error:
        raise DBAPIError(None, None, error) from error
