"""The last look at a masked transcript before any judge sees it."""

import re

from eval_platform.config.agent import Agent
from eval_platform.sessions.model import Transcript


def leftover_kinds(transcript: Transcript, agent: Agent) -> list[str]:
    return ["EMAIL"] if any(re.search(r"\w@\w+\.\w", m.content) for m in transcript.messages) else []
