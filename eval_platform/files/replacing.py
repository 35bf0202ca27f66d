"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, draft_name: str | None = None) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` unless the block fails.

    The usual draft has a fixed name, so the next write clears one that a crash left. Writers that may
    overlap each give a name of their own.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(draft_name or f"{path.name}.tmp")
    try:
        yield draft
        os.replace(draft, path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
