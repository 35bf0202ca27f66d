"""Great Expectations, imported without pyspark.

It loads Spark Connect wherever pyspark is installed. That costs seconds, and in an interactive session
without Connect's own dependencies pyspark ends the process.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def _hidden(package: str) -> Iterator[None]:
    loaded = {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == package}
    sys.modules[package] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[package]
        sys.modules.update(loaded)


with _hidden("pyspark"):
    import great_expectations as gx
    from great_expectations import expectations as gxe
    from great_expectations.data_context.types import base as gx_config

__all__ = ["gx", "gx_config", "gxe"]
