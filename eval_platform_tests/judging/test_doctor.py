import json

import pytest

from eval_platform_tests.support.commands import invoke
from eval_platform_tests.support.judging import write_rubric
from eval_platform_tests.support.model_server import ModelServer, error
from eval_platform_tests.support.projects import write_agent


def doctor(project, *options):
    done = invoke(project, "doctor", "--json", *options)
    problems = [
        check["message"] for check in json.loads(done.stdout)["checks"] if check["status"] == "problem"
    ]
    assert done.exit_code == bool(problems)
    return problems


def test_a_sound_project_takes_one_call_or_none(project):
    with ModelServer() as server:
        write_agent(project, judge=server.settings())
        write_agent(project, "local", judge={"backend": "embedded"})
        assert doctor(project, "--offline") == [] and not server.calls
        assert doctor(project) == [] and len(server.calls) == 1


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (error(401), "ANTHROPIC_API_KEY"),
        (error(404), "judge.model"),
        (error(502), "judge.base_url"),
        ("hi", "JSON schemas"),
    ],
)
def test_an_endpoint_that_fails_gets_its_own_advice(project, reply, advice):
    with ModelServer(lambda call: reply) as server:
        write_agent(project, judge=server.settings())
        (problem,) = doctor(project)
    assert advice in problem


def test_every_problem_is_listed_in_one_go(project, monkeypatch, tmp_path):
    monkeypatch.setenv("EVAL_PLATFORM_MODELS", str(tmp_path))
    monkeypatch.setattr("eval_platform.privacy.models.find_spec", lambda name: None)
    (project.root / "agents" / "broken.yaml").write_text("timezone: Mars")
    write_agent(project, rubrics=["missing"])
    write_rubric(project, "unused", "evaluations: []")
    problems = doctor(project)
    assert len(problems) == 4
    for problem, text in zip(
        problems, ["broken.yaml", "spaCy model", "no rubric named", "unused.yaml"], strict=True
    ):
        assert text in problem
