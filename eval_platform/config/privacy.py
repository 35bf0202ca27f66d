"""The `privacy` section of an agent's file."""

from eval_platform.config.section import Section


class PrivacySettings(Section):
    """Additions to the masking rules."""
