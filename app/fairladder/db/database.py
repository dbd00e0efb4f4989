"""Connections and transactions, alike on SQLite and PostgreSQL."""

import fcntl
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from fairladder.db.whole_files import put_in_place, unfinished_folder

FILE_NAME = "fairladder.sqlite3"
_LOCK_WAIT_SECONDS = 15
_UNSYNCED = "; SET LOCAL synchronous_commit = off"
# Writers wait while the log is copied into the database. By default that would be every 40 Submits or so.
_PRAGMAS = ("journal_mode = WAL", "wal_autocheckpoint = 4000", "foreign_keys = ON", "secure_delete = ON")
_SERVING = "serving.lock"
_WRITER_LOCK, _SERVING_LOCK = 7_406_001, 7_406_002


class Database:
    """Both drivers commit each statement by itself, and `write` begins the only transactions."""

    def __init__(self, engine: Engine, begin: str, path: Path | None = None, unsynced: Engine | None = None) -> None:
        self.engine, self._begin, self._unsynced = engine, begin, unsynced or engine
        self.path = path
        """None on PostgreSQL."""
        # SQLite makes a waiting writer sleep and poll. Taking turns here hands the lock over at once.
        self._writer = threading.Lock()
        self._claims = ExitStack()

    @classmethod
    def open(cls, data_dir: Path, url: str | None = None) -> Self:
        if url is not None:
            return cls._postgresql(url)
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls.sqlite(data_dir / FILE_NAME)

    @classmethod
    def sqlite(cls, path: Path, *, read_only: bool = False) -> Self:
        if read_only:
            engine = create_engine(
                "sqlite://", creator=lambda: sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
            )
            return cls(engine, "BEGIN", path)
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its other files the same mode.
        return cls(_sqlite_engine(path, "FULL"), "BEGIN IMMEDIATE", path, _sqlite_engine(path, "NORMAL"))

    @classmethod
    def _postgresql(cls, url: str) -> Self:
        engine = create_engine(
            make_url(url).set(drivername="postgresql+psycopg"),
            # Compiling a gradebook's query takes longer than running it.
            connect_args={"connect_timeout": 5, "client_encoding": "utf8", "options": "-c jit=off"},
            isolation_level="AUTOCOMMIT",
            pool_size=8,
            max_overflow=12,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        # One writer at a time, as on SQLite, so that every check made before a write holds across processes.
        # The last limit frees the lock from a machine that has vanished.
        begin = (
            f"BEGIN; SET LOCAL lock_timeout = '{_LOCK_WAIT_SECONDS}s'; "
            f"SET LOCAL idle_in_transaction_session_timeout = '60s'; SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
        )
        return cls(engine, begin)

    def __str__(self) -> str:
        url = self.engine.url
        return str(self.path or f"PostgreSQL database {url.database} on {url.host or 'this machine'}")

    def read(self) -> Session:
        return Session(self.engine)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, alone among writers, and on disk when the block ends."""
        with self.transaction() as connection, Session(connection, expire_on_commit=False) as session:
            yield session
            session.flush()

    @contextmanager
    def transaction(self, *, synced: bool = True) -> Iterator[Connection]:
        """`write` without the ORM. A power cut may undo one that is not `synced`, until a later one is."""
        with self._turn(), (self.engine if synced else self._unsynced).begin() as connection:
            connection.exec_driver_sql(self._begin if synced or self.path else self._begin + _UNSYNCED)
            yield connection

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._writer.acquire(timeout=_LOCK_WAIT_SECONDS):
            raise locked_error()
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see one moment, while writers go on."""
        with self.engine.connect() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    def save_as(self, file: Path) -> None:
        """Of SQLite only. `file` appears whole or not at all."""
        with unfinished_folder(file.parent) as folder, self.engine.connect() as connection:
            (partial := folder / FILE_NAME).touch(mode=0o600)
            connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
            put_in_place(partial, file)

    def claim_for_serving(self) -> None:
        """Until `close` or the process's end, `is_in_use` says so to other processes."""
        if self.path:
            fcntl.flock(self._claims.enter_context(self.path.with_name(_SERVING).open("a")), fcntl.LOCK_SH)
            return
        # Every connection holds it, so that it comes back after PostgreSQL has restarted.
        claim = f"SELECT pg_advisory_lock_shared({_SERVING_LOCK})"
        event.listen(self.engine, "connect", lambda connection, _: connection.execute(claim))
        self.engine.dispose()
        self.engine.connect().close()

    def is_in_use(self) -> bool:
        if self.path is None:
            with self.engine.connect() as connection:
                return not connection.scalar(select(func.pg_try_advisory_xact_lock(_SERVING_LOCK)))
        with self.path.with_name(_SERVING).open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def scrub(self) -> bool:
        """Leaves no deleted text in SQLite's files. False if a long read kept it from finishing. Writers wait.

        `secure_delete` is not enough: it misses the copies that rows leave behind when they move between pages.
        PostgreSQL's files are its operator's to vacuum.
        """
        if self.path is None:
            return True
        with self._turn(), self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy

    def close(self) -> None:
        self._claims.close()
        self._unsynced.dispose()
        self.engine.dispose()


def locked_error() -> OperationalError:
    """For a writer that has waited too long for its turn, in the words that SQLite would use."""
    return OperationalError(None, None, TimeoutError("database is locked"))


def _sqlite_engine(path: Path, synchronous: str) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None},
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,  # Errors are logged, and parameters hold code.
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in (*_PRAGMAS, f"synchronous = {synchronous}"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
