import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from eval_platform.monitoring import webhook
from eval_platform.monitoring.tables import ALERTS
from eval_platform_tests.support.histories import START, day_of, label, make_days, settle, some, store
from eval_platform_tests.support.projects import write_agent


def alerts_of(project, agent, made):
    store(project, agent, made)
    settle(project, agent)
    return project.store.rows(ALERTS, agent.name)


def test_a_true_22_percent_stays_quiet_though_single_days_cross_25(project, agent):
    made = make_days(range(30), volume=113, annoyed=0.22)
    daily = [sum(s.truth["frustrated"] == "yes" for s in made if s.day == day_of(n)) / 113 for n in range(30)]
    assert max(daily) > 0.27
    assert alerts_of(project, agent, made) == []


def test_an_alert_opens_once_holds_near_its_limit_and_closes_well_under(project, agent):
    levels = ((range(3), 0.5), (range(3, 12), 0.27), (range(12, 19), 0.05))
    made = [item for days, level in levels for item in make_days(days, annoyed=level)]
    (alert,) = alerts_of(project, agent, made)
    assert (alert["rule"], alert["owner"], alert["day"]) == ("frustrated_with_bot", "agent", day_of(0))
    assert alert["closed_on"] >= day_of(12)
    assert alert["message"].startswith("The judge is uncalibrated")
    assert alert["low"] < alert["value"] < alert["high"]
    upset = {item.session_id for item in made if item.verdicts["frustrated"] == "yes"}
    assert len(upset & set(alert["examples"])) == 3


def test_labels_that_refute_the_judge_keep_it_from_alerting(project, agent):
    made = make_days([0], volume=300, annoyed=0.05)
    for item in made[::2]:
        item.verdicts |= {"frustrated": "yes", "frustration_target": "bot"}
    assert "uncalibrated" in alerts_of(project, agent, made)[0]["message"]
    label(project, agent, some(made, 100))
    assert alerts_of(project, agent, made) == []


@pytest.mark.parametrize(("cause", "owner"), [("behaviour", "agent"), ("out_of_scope", "routing")])
def test_a_fall_in_served_goes_to_the_owner_of_the_cause_that_grew(project, agent, cause, owner):
    made = make_days(range(14)) + make_days(
        range(14, 20), served=0.45, causes={cause: 9, "missing_capability": 1}
    )
    alerts = {alert["rule"]: alert for alert in alerts_of(project, agent, made)}
    assert {rule: alert["owner"] for rule, alert in alerts.items()} == {"served_fall": owner, cause: owner}
    assert f"failure_cause: {cause}" in alerts["served_fall"]["message"]


def test_out_of_scope_that_is_high_but_steady_and_one_bad_day_are_no_alerts(project, agent):
    causes = {"out_of_scope": 3, "missing_capability": 2}
    made = make_days([*range(14), 15, 16], causes=causes, accuracy=1) + make_days(
        [14], served=0.1, causes=causes
    )
    assert alerts_of(project, agent, made) == []


def test_limits_and_owners_are_settings(project):
    alerts = {
        "frustrated_with_bot": 0.05,
        "behaviour": None,
        "owners": {"frustrated_with_bot": "collections"},
    }
    agent = write_agent(project, judge={"backend": "imported"}, monitoring={"alerts": alerts})
    (alert,) = alerts_of(project, agent, make_days(range(4), annoyed=0.15, causes={"behaviour": 1}))
    assert alert["owner"] == "collections"


def test_falling_coverage(project, agent):
    made = make_days(range(4))
    for item in made[-50:]:
        item.verdicts["served"] = ...
    (alert,) = alerts_of(project, agent, made)
    assert (alert["rule"], alert["day"], alert["value"]) == ("coverage", day_of(3), 190 / 240)


def test_silence_is_an_alert_but_a_weekend_is_not(project, agent):
    today = (agent.today() - START).days
    weekdays = [n for n in range(today - 24, today - 5) if day_of(n).weekday() < 5]
    (alert,) = alerts_of(project, agent, make_days(weekdays, volume=20, served=1, accuracy=1))
    assert (alert["rule"], alert["closed_on"]) == ("no_data", None)
    (alert,) = alerts_of(project, agent, make_days([today], volume=20, served=1, accuracy=1))
    assert alert["closed_on"] == agent.today()


@pytest.fixture
def channel(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status = server.statuses.pop(0) if server.statuses else 200
            server.received += [body["text"]] * (status == 200)
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.statuses, server.received = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("EVAL_PLATFORM_WEBHOOK_URL", f"http://127.0.0.1:{server.server_port}/hooks/s3cret")
        monkeypatch.setattr(webhook, "PAUSES", (0, 0))
        yield server
        server.shutdown()


def test_the_webhook_gets_an_open_alert_once_and_none_that_closed_long_ago(project, agent, channel, caplog):
    made = (
        make_days([0], annoyed=0.6)
        + make_days(range(1, 12), annoyed=0)
        + make_days(range(12, 16), annoyed=0.7)
    )
    channel.statuses = [500, 429, 503, 500]
    assert len(alerts_of(project, agent, made)) == 2
    assert channel.received == []
    assert "answered 503" in caplog.text
    settle(project, agent)
    # Late data moves the day on which it opened.
    moved = alerts_of(project, agent, make_days([11], annoyed=1) + make_days([10], annoyed=1))
    (text,) = channel.received
    assert "owner: agent" in text
    assert str(moved[-1]["day"]) not in text
    assert "s3cret" not in caplog.text
    assert not any(b"s3cret" in path.read_bytes() for path in project.root.rglob("*") if path.is_file())
