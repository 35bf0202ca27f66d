"""Rubrics: versioned lists of evaluations, each a processor and an evaluator that answers questions."""

from collections.abc import Sequence
from typing import Literal

from eval_platform.bundled import ASSETS
from eval_platform.config.agent import Agent
from eval_platform.config.section import Section
from eval_platform.errors import UserError
from eval_platform.files.yaml_files import read_model
from eval_platform.project import Project

EMPTY_SET = "none"


class Question(Section):
    name: str
    kind: Literal["yes_no", "choice", "set", "turn"] = "yes_no"
    ask: str
    answers: dict[str, str] = {}
    """Each allowed answer, with the criterion for giving it."""
    owners: dict[str, str] = {}
    """Who should act on an answer."""
    when: dict[str, str] = {}
    """Earlier questions and the answers that they must have for this one to apply."""

    @property
    def options(self) -> list[str]:
        return ["yes", "no"] if self.kind == "yes_no" else list(self.answers)

    def normalize(self, value: object) -> str:
        """An answer as it is stored: an option, a turn number, or sorted options joined by commas.

        Raises `ValueError`, which lists what is allowed.
        """
        if self.kind == "turn":
            return str(int(str(value)))
        given = value if isinstance(value, list) else str(value).split(",")
        chosen = sorted({str(item).strip().lower() for item in given} - {""})
        if self.kind == "set":
            chosen = [item for item in chosen if item != EMPTY_SET]
        if set(chosen) - set(self.options) or (self.kind != "set" and len(chosen) != 1):
            raise ValueError(f"{self.name} takes {', '.join(self.options)}")
        return ",".join(chosen) or EMPTY_SET


class Evaluation(Section):
    name: str
    processor: str = "transcript"
    evaluator: str = "judge"
    """`judge`, or the name of a code evaluator."""
    instructions: str = ""
    questions: list[Question]


class Rubric(Section):
    name: str
    version: int = 1
    description: str = ""
    evaluations: list[Evaluation]

    @property
    def questions(self) -> list[Question]:
        return [question for evaluation in self.evaluations for question in evaluation.questions]


def load_rubric(project: Project, name: str) -> Rubric:
    for folder in (project.root / "rubrics", ASSETS / "rubrics"):
        if (path := folder / f"{name}.yaml").is_file():
            return read_model(path, Rubric, name=name)
    raise UserError(f"there is no rubric named {name!r}", fix=f"Write rubrics/{name}.yaml.")


def agent_rubrics(project: Project, agent: Agent) -> list[Rubric]:
    return [load_rubric(project, name) for name in agent.rubrics]


def questions_of(rubrics: Sequence[Rubric]) -> dict[str, Question]:
    return {question.name: question for rubric in rubrics for question in rubric.questions}
