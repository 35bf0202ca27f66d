"""Paying once, with real processes."""

import subprocess
import sys
import threading

from eval_platform_tests.support.judging import judge, sessions, spent, statuses
from eval_platform_tests.support.model_server import ModelServer, Response
from eval_platform_tests.support.projects import write_agent

JUDGE = """
import sys
from eval_platform.project import Project
from eval_platform_tests.support.judging import judge, sessions
project = Project.open(sys.argv[1])
judge(project, project.agent("rent"), sessions(30))
"""


def start(project, request):
    return subprocess.Popen([sys.executable, "-c", JUDGE, str(project.root)], cwd=request.config.rootpath)


def test_after_a_kill_only_the_calls_in_flight_are_repeated(project, request):
    stuck = threading.Semaphore(0)

    def hang_midway(call):
        if call.number > 20:
            stuck.release()
            return Response(delay=60)
        return None

    with ModelServer(hang_midway) as server:
        agent = write_agent(project, judge=server.settings("openai", concurrency=4))
        with start(project, request) as process:
            assert all(stuck.acquire(timeout=60) for _ in range(4))
            process.kill()
        server.script = None
        assert set(statuses(judge(project, agent, sessions(30)))) == {"judged"}
    assert len(server.calls) == 60 + 4
    assert (spent(project, "calls"), spent(project, "held_calls")) == (60, 4)
    assert not list((project.data / "locks" / "calls").iterdir())


def test_two_runs_at_once_never_pay_twice(project, request):
    begun = threading.Event()
    with ModelServer(lambda call: begun.set(), latency=0.05) as server:
        agent = write_agent(project, judge=server.settings("openai", concurrency=4))
        with start(project, request) as process:
            assert begun.wait(60)
            assert set(statuses(judge(project, agent, sessions(30)))) == {"judged"}
    assert process.returncode == 0
    assert len(server.calls) == 60
