"""The `monitoring` section of an agent's file."""

from eval_platform.config.section import Section


class MonitoringSettings(Section):
    """Drift detection and alerts."""
