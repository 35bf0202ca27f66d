"""The `suites` section of an agent's file."""

from eval_platform.config.section import Section


class SuiteSettings(Section):
    """Regression suites that run on a schedule."""
