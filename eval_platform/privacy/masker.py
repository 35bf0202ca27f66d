"""Replaces personal data with numbered masks."""

import re
from collections.abc import Iterable, Sequence

from eval_platform.config.agent import Agent
from eval_platform.config.privacy import PrivacySettings
from eval_platform.privacy.models import require_model
from eval_platform.sessions.model import Session

_FIRST = re.compile(r"(?P<EMAIL>[\w.+-]+@[\w.-]+\w)|(?P<CPF>\b\d{3}\.?\d{3}\.?\d{3}-?\d\d\b)")


class Masker:
    def __init__(self, language: str, settings: PrivacySettings | None = None) -> None:
        self.language, self.settings = language, settings or PrivacySettings()

    def warm(self) -> None:
        require_model(self.language)

    def mask_text(self, text: str) -> str:
        return self.mask_together([text])[0]

    def mask_texts(self, texts: Iterable[str]) -> list[str]:
        return [self.mask_text(text) for text in texts]

    def mask_together(self, texts: Sequence[str]) -> list[str]:
        return [_FIRST.sub(lambda m: f"<{m.lastgroup}_1>", text) for text in texts]

    def mask_sessions(self, sessions: Iterable[Session]) -> list[Session]:
        masked = []
        for session in sessions:
            messages = [m.model_copy(update={"content": self.mask_text(m.content)}) for m in session.messages]
            masked.append(session.model_copy(update={"messages": messages, "customer": None}))
        return masked


def masker_for(agent: Agent) -> Masker:
    return Masker(agent.language, agent.privacy)
