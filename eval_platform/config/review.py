"""The `review` section of an agent's file."""

from pydantic import Field

from eval_platform.config.judge import JudgeSettings
from eval_platform.config.section import Section

MANUAL, DIAGNOSIS, REWRITES, CLOSED_LOOP = 1, 2, 3, 4


class ReviewSettings(Section):
    """The prompt reviewer."""

    level: int = Field(default=CLOSED_LOOP, ge=MANUAL, le=CLOSED_LOOP)
    """1: a manual checklist. 2: model diagnosis. 3: model rewrites. 4: suites first, and the effect after."""
    reviewer: JudgeSettings | None = None
    """The model that reviews, written like the `judge` section. By default, the judge's."""
    days: int = Field(default=30, ge=1, le=366)
    """How many days a review reads, and how many on each side of a change are compared."""
    sessions: int = Field(default=16, ge=1, le=200)
    """How many conversations a review reads."""
    min_sessions: int = Field(default=50, ge=1)
    """With fewer judged sessions on either side of a change, it is too early to tell."""
    negligible: float = Field(default=0.05, gt=0, lt=1)
    """An effect whose whole interval is within this of zero counts as no change."""
