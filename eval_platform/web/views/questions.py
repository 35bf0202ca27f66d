"""An agent's questions, as pages name and order them."""

from eval_platform.config.agent import Agent
from eval_platform.judging.rubric import Question, agent_rubrics, questions_of
from eval_platform.project import Project

_TONES = {
    ("served", "yes"): "good",
    ("served", "no"): "bad",
    ("frustrated", "yes"): "warn",
    ("pattern", "insistent"): "warn",
    ("quality", "low"): "bad",
    ("quality", "high"): "good",
}


def agent_questions(project: Project, agent: Agent) -> dict[str, Question]:
    return questions_of(agent_rubrics(project, agent))


def answer_tone(question: str, answer: str | None) -> str:
    """Whether an answer of a shipped rubric is good or bad news. Of other rubrics we cannot know."""
    return _TONES.get((question, answer or ""), "muted")
