"""The `calibration` section of an agent's file."""

from eval_platform.config.section import Section


class CalibrationSettings(Section):
    """The limits of each trust level, and how many labels to ask for."""
