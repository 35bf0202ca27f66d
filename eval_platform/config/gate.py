"""The `gate` section of an agent's file."""

from eval_platform.config.section import Section


class GateSettings(Section):
    """How replies are checked before they leave."""
