from types import SimpleNamespace

import pytest

from eval_platform.defs import launch
from eval_platform_tests.support.model_server import ModelServer
from eval_platform_tests.support.projects import copy_project
from eval_platform_tests.support.small_runs import all_marts, by_content, unrun_project


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """A project before its first run and after an undisturbed one, with that run's marts and calls."""
    folder = tmp_path_factory.mktemp("faults")
    with ModelServer(by_content, latency=0.03) as server:
        before = unrun_project(folder / "before", server)
        after = copy_project(before, folder / "after")
        assert not launch.run(after).errors
        marts = all_marts(after)
        assert marts["labels"] and {row["status"] for row in marts["verdicts"]} == {
            "judged",
            "not_applicable",
        }
        yield SimpleNamespace(server=server, before=before, after=after, marts=marts, calls=len(server.calls))


@pytest.fixture
def unrun(clean, tmp_path):
    clean.server.calls.clear()
    return copy_project(clean.before, tmp_path / "project")


@pytest.fixture
def finished(clean, tmp_path):
    clean.server.calls.clear()
    return copy_project(clean.after, tmp_path / "project")
