"""What a judge says of one session and one question."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["judged", "unjudged", "not_applicable"]


@dataclass(frozen=True, slots=True)
class Verdict:
    session_id: str
    question: str
    status: Status
    answer: str | None = None
    """Lower-case text, as `Question.normalize` writes it. Only a judged verdict has one."""
    explanation: str | None = None
    evidence_turns: tuple[int, ...] = ()
    reason: str | None = None
    """Why it is unjudged or not applicable."""
    retry: bool = False
    """Whether a later run could judge it with nothing else changed."""
