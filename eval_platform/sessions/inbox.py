"""An agent's inbox: which files are ready, and taking them out without losing a byte."""

import json
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from eval_platform.files.sources import files_under
from eval_platform.project import Project
from eval_platform.sessions.raw_schema import SCHEMA, raw_database
from eval_platform.sessions.set_aside import SetAside

SETTLE_SECONDS = 0.5
"""A file is not read until it has been still for this long."""
PATIENCE_SECONDS = 300
"""A file that ends midway is taken as it is once it has been still for this long."""

_IN_TRANSIT = (".tmp", ".part", ".partial", ".crdownload", ".filepart", ".swp")


@dataclass(frozen=True)
class Arrival:
    path: Path
    stamp: str
    may_grow: bool


class Inbox:
    def __init__(self, project: Project, agent: str) -> None:
        self._project, self._agent = project, agent
        self.folder = project.inbox(agent)
        self._state = project.raw / "inbox" / f"{agent}.json"
        """The files that were read but had to stay, so that they wake no sensor until they change."""

    def files(self) -> list[Path]:
        return [path for path in files_under(self.folder) if not path.name.lower().endswith(_IN_TRANSIT)]

    def waiting(self) -> list[Path]:
        files = self.files()
        staying = self._staying() if files else set()
        return [path for path in files if self._stamp(path) not in staying]

    def lock(self) -> FileLock:
        self._state.parent.mkdir(exist_ok=True)
        return FileLock(self._state.with_suffix(".lock"))

    def arrivals(self) -> Iterator[Arrival]:
        """Oldest first, so that a later export wins. A second drain waits here for the first."""
        if not self.files():
            return
        with self.lock():
            ages = {path: _age(path) for path in self.files()}
            time.sleep(min(SETTLE_SECONDS, max(0, SETTLE_SECONDS - min(ages.values(), default=0))))
            read = []
            for path in sorted(ages, key=lambda path: -ages[path]):
                if stamp := self._stamp(path):
                    young = abs(_age(path)) < PATIENCE_SECONDS
                    yield Arrival(path, stamp, young or _is_open_for_writing(path))
                    read.append((path, stamp, young))
            # One that waits for its end must come up again when our patience is over.
            stuck = [
                stamp
                for path, stamp, young in read
                if self._stamp(path) == stamp and (not young or _is_open_for_writing(path))
            ]
            if stuck or self._state.exists():
                self._state.write_text(json.dumps(stuck))

    def finish(self, arrival: Arrival, shown_name: str, error: str | None) -> Path | None:
        """Removes a file that was read, unless it is still being written. Returns where a bad one went."""
        database = raw_database(self._project, self._agent)
        with database.read(SCHEMA) as db:
            # The sessions must be on the disk itself before their only other copy goes.
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        if _is_open_for_writing(arrival.path) or self._stamp(arrival.path) != arrival.stamp:
            return None
        with suppress(PermissionError, FileNotFoundError):
            if error:
                return SetAside(self._project, self._agent).keep_file(arrival.path, shown_name, error)
            arrival.path.unlink()
            # A folder's name can be personal too.
            for folder in arrival.path.parents:
                if folder == self.folder or any(folder.iterdir()):
                    break
                folder.rmdir()
        return None

    def _staying(self) -> set[str]:
        try:
            return set(json.loads(self._state.read_text()))
        except (OSError, ValueError):
            return set()

    def _stamp(self, path: Path) -> str:
        try:
            status = path.stat()
        except OSError:
            return ""
        return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}"


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return 0


def _is_open_for_writing(path: Path) -> bool:
    """Linux refuses a read lease on a file that any process is writing. Elsewhere we cannot tell."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        with path.open("rb") as file:
            # A writer that turns up during the lease signals us, by default with a signal that kills.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
