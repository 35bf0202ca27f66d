"""The `suite` commands."""

from eval_platform.cli.suite.running import app

__all__ = ["app"]
