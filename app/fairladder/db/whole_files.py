"""Making a copy of the database that appears whole or not at all."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_UNFINISHED = "unfinished-fairladder-copy-"


@contextmanager
def unfinished_folder(parent: Path) -> Iterator[Path]:
    """A private folder to make it in. Any that a killed process left in `parent` is removed: it holds people's data."""
    # A folder is locked before anything is put in it, so an empty one may be about to be used.
    for other in {file.parent for file in parent.glob(f"{_UNFINISHED}*/*")}:
        with suppress(OSError), _opened(other) as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(other)
    with TemporaryDirectory(prefix=_UNFINISHED, dir=parent) as folder, _opened(Path(folder)) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield Path(folder)


def put_in_place(finished: Path, file: Path) -> None:
    """Renames it so that a power cut leaves all of it or none, and all of it once this returns."""
    with _opened(finished) as content, _opened(file.parent) as folder:
        os.fsync(content)
        finished.replace(file)
        os.fsync(folder)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
