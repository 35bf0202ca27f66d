"""The `ingest` section of an agent's file."""

from eval_platform.config.section import Section


class IngestSettings(Section):
    """How this agent's files are read, and how long raw data is kept."""
