import os

from eval_platform_tests.support.projects import cli, write_agent
from eval_platform_tests.support.small_runs import write_lines


def test_results_are_utf8_in_an_ascii_locale(project, tmp_path):
    write_agent(project)
    chat = {"started_at": "2026-12-01T15:00:00Z", "messages": [{"role": "user", "content": "não dá ✅"}]}
    path = write_lines(tmp_path / "chats.jsonl", [chat])
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli(project, "ingest", path, "--agent", "rent", "--dry-run", env=plain, encoding="utf-8")
    assert done.returncode == 0 and "não dá ✅" in done.stdout
