"""Which answers are good news, and which bad."""

_TONES = {
    ("served", "yes"): "good",
    ("served", "no"): "bad",
    ("frustrated", "yes"): "warn",
    ("pattern", "insistent"): "warn",
    ("quality", "low"): "bad",
    ("quality", "high"): "good",
}


def answer_tone(question: str, answer: str | None) -> str:
    """Whether an answer of a shipped rubric is good or bad news. Of other rubrics we cannot know."""
    return _TONES.get((question, answer or ""), "muted")
