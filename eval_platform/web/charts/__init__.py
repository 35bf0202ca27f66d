"""Charts as inline SVG.

Horizontal positions are percentages and text is never scaled, so a chart fits any width and stays legible.
"""

from eval_platform.web.charts.small import bar, interval, sparkline
from eval_platform.web.charts.timeline import timeline

__all__ = ["bar", "interval", "sparkline", "timeline"]
