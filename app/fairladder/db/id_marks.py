"""The highest id that each table has ever given out, which a copy must not give out again."""

from collections.abc import Mapping

from sqlalchemy import Connection, Table, column, delete, func, insert, select, table

from fairladder.db.models import Base

_SQLITE = table("sqlite_sequence", column("name"), column("seq"))
_POSTGRESQL = table("pg_sequences", column("schemaname"), column("sequencename"), column("last_value"))


def id_marks(connection: Connection) -> dict[str, int]:
    """By table. A row that has been deleted since still counts."""
    if connection.dialect.name == "sqlite":
        return dict(connection.execute(select(_SQLITE.c.name, _SQLITE.c.seq)).all())
    name = func.format("%I.%I", _POSTGRESQL.c.schemaname, _POSTGRESQL.c.sequencename)
    last = select(_POSTGRESQL.c.last_value)
    return {
        each.name: connection.scalar(last.where(name == func.pg_get_serial_sequence(each.name, "id"))) or 0
        for each in _numbered()
    }


def raise_id_marks(connection: Connection, marks: Mapping[str, int]) -> None:
    """New rows will be numbered above `marks`, above the database's own, and above every row that it holds."""
    own = id_marks(connection)
    for each in _numbered():
        held = connection.scalar(select(func.max(each.c.id))) or 0
        if not (mark := max(held, own.get(each.name, 0), marks.get(each.name, 0))):
            continue
        if connection.dialect.name != "sqlite":
            connection.execute(select(func.setval(func.pg_get_serial_sequence(each.name, "id"), mark)))
        elif each.dialect_options["sqlite"]["autoincrement"]:
            connection.execute(delete(_SQLITE).where(_SQLITE.c.name == each.name))
            connection.execute(insert(_SQLITE).values(name=each.name, seq=mark))


def _numbered() -> list[Table]:
    return [each for each in Base.metadata.sorted_tables if each.autoincrement_column is not None]
