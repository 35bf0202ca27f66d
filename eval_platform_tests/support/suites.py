"""Running small suites in tests."""

import json

from eval_platform.config.suites import TargetSettings
from eval_platform.suites.cases.files import read_suite
from eval_platform.suites.running import RunOptions, run_suite
from eval_platform.suites.targets.function import FunctionTarget


def write_cases(folder, cases, name="cases.json"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(cases, ensure_ascii=False), encoding="utf-8")
    return path


def numbered(count, **fields):
    """Cases c1, c2... that send their own id and want `ok` back."""
    return [{"id": f"c{n}", "input": f"c{n}", "contains": "ok", **fields} for n in range(1, count + 1)]


def failing_on(*ids):
    return lambda request: "wrong" if request["messages"][-1]["content"] in ids else "ok"


def run(project, cases, function=None, agent="rent", name="cases.json", **options):
    suite = read_suite(write_cases(project.root.parent, cases, name))
    target = FunctionTarget(function or failing_on(), TargetSettings(callable="test:agent"))
    return run_suite(project, project.agent(agent), suite, target, RunOptions(**options))


def stored_bytes(project):
    return b"".join(path.read_bytes() for path in project.root.rglob("*") if path.is_file())
