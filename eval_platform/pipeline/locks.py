"""One writer at a time. The system frees the lock when its process dies, so it is never stale."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from eval_platform.project import Project

logger = logging.getLogger(__name__)


def _lock(project: Project) -> FileLock:
    project.data.mkdir(exist_ok=True)
    return FileLock(project.data / "run.lock", is_singleton=True)


@contextmanager
def project_lock(project: Project) -> Iterator[None]:
    """Held while partitions or marts are written. A thread that holds it may take it again."""
    lock = _lock(project)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logger.info("Another run is working on this project. Waiting for it to end.")
        lock.acquire(poll_interval=0.2)
    try:
        # SQLite syncs and removes its log when the last connection closes, which would be every time.
        with project.store.catalog.read(), project.ledger.read():
            yield
    finally:
        lock.release()


def is_locked(project: Project) -> bool:
    """Whether another process or thread is writing."""
    try:
        with _lock(project).acquire(blocking=False):
            return False
    except Timeout:
        return True
