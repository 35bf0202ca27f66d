"""The `review` section of an agent's file."""

from eval_platform.config.section import Section


class ReviewSettings(Section):
    """The prompt reviewer."""
