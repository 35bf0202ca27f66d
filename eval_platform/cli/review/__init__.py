"""The `review` commands."""

from eval_platform.cli.review.reviews import app

__all__ = ["app"]
