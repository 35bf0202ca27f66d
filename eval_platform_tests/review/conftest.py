import pytest

from eval_platform_tests.support.model_server import ModelServer
from eval_platform_tests.support.projects import write_agent
from eval_platform_tests.support.reviews import PROMPT, as_json


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def agent(project, server):
    return write_agent(project, judge=server.settings("openai"), model="gpt-4o-mini")


@pytest.fixture
def prompt_file(tmp_path):
    path = tmp_path / "prompt.md"
    path.write_bytes(PROMPT.encode())
    return path


@pytest.fixture
def start(project, agent, prompt_file):
    return lambda *more: as_json(project, "start", prompt_file, "--agent", agent.name, *more)
