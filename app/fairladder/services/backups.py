"""Backups. One is always a single SQLite file, and holds the secrets that hidden cohorts and LTI depend on."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import exists, select
from sqlalchemy.exc import DBAPIError

from fairladder.db.copying import copy_pages, copy_rows, stop_logging_ahead
from fairladder.db.database import FILE_NAME, Database
from fairladder.db.id_marks import id_marks, raise_id_marks
from fairladder.db.migrate import NewerDatabaseError, known_formats, migrate, stored_format
from fairladder.db.models import Attempt, Course, User, now
from fairladder.db.whole_files import put_in_place, unfinished_folder
from fairladder.services.errors import ConflictError, InvalidError, NotFoundError
from fairladder.services.storage import open_database
from fairladder.settings import Settings


def back_up(settings: Settings, file: Path) -> None:
    """Servers may go on working meanwhile."""
    if file.exists():
        raise ConflictError(f"{file} exists already. Choose another name.")
    if not (settings.database_url or (settings.data_dir / FILE_NAME).exists()):
        raise NotFoundError(f"There is no database in {settings.data_dir}. See --data-dir.")
    with _plain_errors(), closing(open_database(settings)) as database:
        _save(database, file)


def restore(
    settings: Settings, file: Path, *, replace: bool, check: Callable[[], None] = lambda: None
) -> tuple[dict[str, int], Path | None]:
    """How many users, courses and attempts there now are, and where what was there before has been saved.

    `file` is not changed. `check` may raise at the last moment, to call it off.
    """
    with _plain_errors(), closing(_open_backup(file)) as backup, closing(open_database(settings)) as target:
        if target.path and target.path.samefile(file):
            raise InvalidError(f"{file} is the database itself, not a backup of it.")
        earlier = _make_way(settings, target, replace)
        with ThreadPoolExecutor(1) as meanwhile, _fitted(backup, target, settings) as source:
            examination = meanwhile.submit(_refuse_if_damaged, file)

            def last_look() -> None:
                examination.result()
                _refuse_if_serving(target)
                check()

            (copy_pages if target.path else copy_rows)(source, target, last_look)
        with target.read() as session:
            return {each.__tablename__: session.query(each).count() for each in (User, Course, Attempt)}, earlier


def move_to_postgresql(settings: Settings) -> dict[str, int]:
    file = settings.data_dir / FILE_NAME
    if settings.database_url is None:
        raise InvalidError("Set FAIRLADDER_DATABASE_URL to the PostgreSQL database to move to.")
    if not file.exists():
        raise NotFoundError(f"There is no database in {settings.data_dir}. See --data-dir.")
    with closing(Database.sqlite(file)) as source:
        check = partial(_refuse_if_serving, source, ", or its next attempts would stay behind")
        check()
        return restore(settings, file, replace=False, check=check)[0]


def _open_backup(file: Path) -> Database:
    backup = Database.sqlite(file, read_only=True)
    with backup.engine.connect() as connection:
        found = stored_format(connection)
    if found in known_formats():
        return backup
    backup.close()
    raise NewerDatabaseError if found else InvalidError(f"{file} is not a Fairladder backup.")


def _make_way(settings: Settings, target: Database, replace: bool) -> Path | None:
    """Where any work that `target` holds has been saved."""
    _refuse_if_serving(target)
    try:
        migrate(target)
    except (NewerDatabaseError, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else "a newer Fairladder wrote it"
        advice = "Move its folder aside" if target.path else "Use a new, empty database"
        raise InvalidError(f"Cannot restore into {target}: {cause}. {advice}, and try again.") from error
    with target.read() as session:
        if not session.scalar(select(exists(select(User.id)))):
            return None
    if not replace:
        raise ConflictError(f"{target} holds people's work. With --replace, that is backed up and then replaced.")
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    _save(target, earlier := settings.data_dir / f"replaced-{now():%Y%m%d-%H%M%S-%f}.backup.sqlite3")
    return earlier


def _refuse_if_serving(database: Database, or_else: str = "") -> None:
    if database.is_in_use():
        raise ConflictError(f"A server is using {database}. Stop it first{or_else}.")


def _refuse_if_damaged(file: Path) -> None:
    with closing(Database.sqlite(file, read_only=True)) as backup, backup.engine.connect() as connection:
        is_whole = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
        if not is_whole or connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise InvalidError(f"Nothing was changed: {file} is damaged.")


@contextmanager
def _fitted(backup: Database, target: Database, settings: Settings) -> Iterator[Database]:
    """The backup in the present format, and past the ids that `target` has given out. A copy, unless it is so now."""
    with backup.engine.connect() as source, target.engine.connect() as replaced:
        is_present = stored_format(source) == known_formats()[-1]
        # Copying pages would overwrite the target's marks, which copying rows keeps.
        own, marks = id_marks(source), id_marks(replaced) if target.path else {}
    if is_present and all(mark <= own.get(name, 0) for name, mark in marks.items()):
        yield backup
        return
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _scratch(settings.data_dir) as copy:
        copy_pages(backup, copy)
        migrate(copy)
        with copy.transaction() as connection:
            raise_id_marks(connection, marks)
        yield copy


def _save(database: Database, file: Path) -> None:
    if database.path:
        database.save_as(file)
        return
    with database.engine.connect() as connection:
        if stored_format(connection) != known_formats()[-1]:
            raise InvalidError(f"{database} is in another format. Back it up with the version that serves it.")
    with _scratch(file.parent) as copy:
        stop_logging_ahead(copy)
        migrate(copy)
        copy_rows(database, copy)
        assert copy.path
        put_in_place(copy.path, file)


@contextmanager
def _scratch(parent: Path) -> Iterator[Database]:
    with unfinished_folder(parent) as folder, closing(Database.open(folder)) as copy:
        yield copy


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except NewerDatabaseError as error:
        raise InvalidError("That database was written by a newer Fairladder. Upgrade to open it.") from error
    except (OSError, DBAPIError) as error:
        raise InvalidError(f"Nothing was changed: {error.orig if isinstance(error, DBAPIError) else error}.") from error
