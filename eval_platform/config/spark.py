"""The `spark` section of an agent's file."""

from eval_platform.config.section import Section


class SparkSettings(Section):
    """The cluster to use, and the table that holds this agent's sessions."""
