"""What a backup, a restore and a move carry over, and what they leave when they cannot finish."""

import os
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest
from sqlalchemy import delete, inspect, select

from fairladder.db import copying
from fairladder.db.database import FILE_NAME
from fairladder.db.models import Attempt, Base, Grading, MentorDay, Secret, User, now
from fairladder.services import backups
from fairladder.services.backups import back_up, move_to_postgresql, restore
from fairladder.services.errors import ConflictError, InvalidError
from fairladder.services.installation import Installation
from fairladder.services.storage import open_database
from fairladder.settings import Settings

AWKWARD = "tab\t, lines\r\n\\.\n, \\N, 'quotes\" and Zoë 😀"


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def target(request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param == "PostgreSQL" else None
    return Settings(data_dir=tmp_path / "target", database_url=url)


@pytest.fixture
def source(tmp_path):
    """It has user 1, and has had users 2 and 3."""
    settings = Settings(data_dir=tmp_path / "source")
    with closing(Installation(settings, with_rungs=False)) as site, site.database.write() as session:
        session.add_all([User(name=AWKWARD, is_admin=True), User(), User()])
        session.flush()
        session.add(Attempt(course_id=1, user_id=1, rung="", received_at=now(), code=AWKWARD * 999, score=1 / 3))
        session.add(MentorDay(course_id=1, day=date(2027, 2, 3), answers=1))
        session.flush()
        session.add(Secret(name="", value=bytes(range(256)) + rb"\x00"))
        report = {AWKWARD: [None, 0.1 + 0.2, True, "", "\0", "\ud800", 2**70]}
        session.add(Grading(attempt_id=1, verdict="", score=1e-300, test_version="", libraries={}, report=report))
        session.execute(delete(User).where(User.id > 1))
    return settings


@pytest.fixture
def backup(source, tmp_path):
    back_up(source, file := tmp_path / "backup")
    return file


def contents(settings):
    with closing(open_database(settings)) as database, database.read() as session:
        schema = inspect(session.connection())
        return {
            name: (
                session.execute(select(table).order_by(*table.primary_key)).all(),
                [(index["name"], index["column_names"], index["unique"]) for index in schema.get_indexes(name)],
                schema.get_foreign_keys(name),
            )
            for name, table in Base.metadata.tables.items()
        }


def new_user(settings):
    with closing(Installation(settings, with_rungs=False)) as site, site.database.write() as session:
        session.add(user := User())
    return user.id


def test_every_value_index_and_spent_id_survives_a_round_trip(source, backup, target, tmp_path):
    restore(target, backup, replace=False)
    back_up(target, again := tmp_path / "again")
    restore(last := Settings(data_dir=tmp_path / "last"), again, replace=False)
    assert contents(last) == contents(source)
    assert (new_user(target), new_user(last)) == (4, 4)
    assert {file.name for file in tmp_path.iterdir() if file.is_file()} == {"backup", "again"}
    for file in (again, last.data_dir / FILE_NAME, last.data_dir):
        assert not stat.S_IMODE(file.stat().st_mode) & 0o077


def test_going_back_to_a_backup_does_not_give_out_later_ids_again(backup, target):
    restore(target, backup, replace=False)
    restored = contents(target)
    assert new_user(target) == 4
    _, earlier = restore(target, backup, replace=True)
    assert contents(target) == restored
    assert new_user(target) == 5
    assert stat.S_IMODE(earlier.stat().st_mode) == 0o600


def test_a_restore_that_is_killed_changes_nothing(backup, target):
    new_user(target)
    before = contents(target)
    script = f"""if True:
        import os, pathlib
        from fairladder.services.backups import Settings, restore
        restore(Settings(), pathlib.Path({str(backup)!r}), replace=True, check=lambda: os.kill(os.getpid(), 9))
    """
    variables = {"FAIRLADDER_DATA_DIR": str(target.data_dir)}
    if target.database_url:
        variables["FAIRLADDER_DATABASE_URL"] = target.database_url.get_secret_value()
    assert subprocess.run([sys.executable, "-c", script], env=os.environ | variables).returncode == -signal.SIGKILL
    assert contents(target) == before


def test_the_next_backup_removes_what_a_killed_one_left_and_nothing_else(source, tmp_path):
    (place := tmp_path / "backups").mkdir()
    script = f"""if True:
        import os, pathlib, signal
        from fairladder.services.backups import Settings, back_up
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGSTOP)
        back_up(Settings(data_dir={str(source.data_dir)!r}), pathlib.Path({str(place / "first")!r}))
    """
    with subprocess.Popen([sys.executable, "-c", script]) as first:
        try:
            os.waitpid(first.pid, os.WUNTRACED)
            (unfinished,) = place.iterdir()
            new_user(Settings(data_dir=place / "unfinished-course"))
            back_up(source, place / "second")
            assert (unfinished / FILE_NAME).exists()
        finally:
            first.kill()
    back_up(source, place / "third")
    assert {each.name for each in place.iterdir()} == {"unfinished-course", "second", "third"}


def test_a_server_that_starts_during_a_restore_calls_it_off(backup, target, monkeypatch):
    new_user(target)
    before, save = contents(target), backups._save
    with closing(open_database(target)) as server:
        monkeypatch.setattr(backups, "_save", lambda *args: (save(*args), server.claim_for_serving()))
        with pytest.raises(ConflictError, match="Stop it first"):
            restore(target, backup, replace=True)
    assert contents(target) == before


def test_a_server_that_starts_during_a_move_calls_it_off(source, postgres, monkeypatch):
    moved, stream = Settings(data_dir=source.data_dir, database_url=postgres.new_database()), copying._stream
    with closing(open_database(source)) as server:
        monkeypatch.setattr(copying, "_stream", lambda *args: (stream(*args), server.claim_for_serving()))
        with pytest.raises(ConflictError, match="stay behind"):
            move_to_postgresql(moved)
    assert contents(moved)["users"][0] == []


def test_a_backup_of_postgresql_is_of_one_moment(backup, postgres, tmp_path, monkeypatch):
    serving, insert = Settings(data_dir=tmp_path, database_url=postgres.new_database()), copying._insert
    restore(serving, backup, replace=False)

    def while_people_work(writing, table, rows):
        insert(writing, table, rows)
        if table.name == "users":
            with closing(open_database(serving)) as database, database.write() as session:
                session.execute(delete(User))

    monkeypatch.setattr(copying, "_insert", while_people_work)
    back_up(serving, live := tmp_path / "live")
    counts, _ = restore(Settings(data_dir=tmp_path / "last"), live, replace=False)
    assert (counts["attempts"], contents(serving)["attempts"][0]) == (1, [])


@pytest.mark.parametrize("damage", ["an index", "a reference", "its end"])
def test_a_damaged_backup_changes_nothing(backup, tmp_path, damage):
    new_user(target := Settings(data_dir=tmp_path / "target"))
    before = contents(target)
    with closing(sqlite3.connect(backup)) as database, database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ix_attempts_standing'").fetchone()
        if damage == "a reference":
            database.execute("DELETE FROM users")
    with backup.open("r+b") as file:
        if damage == "an index":
            file.seek(page * 4096 - 4)
            file.write(b"\xff" * 4)
        if damage == "its end":
            file.truncate(backup.stat().st_size - 8192)
    with pytest.raises(InvalidError, match="Nothing was changed"):
        restore(target, backup, replace=True)
    assert contents(target) == before


def test_a_database_is_not_restored_onto_itself_or_under_another_command(source, backup):
    with pytest.raises(InvalidError, match="the database itself"):
        restore(source, source.data_dir / FILE_NAME, replace=True)
    with closing(Installation(source, with_rungs=False)), pytest.raises(InvalidError, match="locked"):
        restore(source, backup, replace=True)
