"""The `judge` section of an agent's file."""

import os
from typing import Literal

from pydantic import Field

from eval_platform.config.section import Section

Backend = Literal["claude", "openai", "embedded", "imported"]


def _default_backend() -> Backend:
    return "claude" if os.environ.get("ANTHROPIC_API_KEY") else "embedded"


class JudgeSettings(Section):
    backend: Backend = Field(default_factory=_default_backend)
    model: str | None = None
    base_url: str | None = None
    concurrency: int = Field(default=16, ge=1)

    @property
    def generative(self) -> bool:
        return self.backend in ("claude", "openai")
