import dagster as dg
import pytest

from eval_platform.defs.monitoring import definitions
from eval_platform.defs.requests import AGENTS_TAG
from eval_platform_tests.support.histories import label, make_days, settle, store
from eval_platform_tests.support.projects import write_agent


@pytest.fixture
def agent(project):
    return write_agent(project, judge={"backend": "imported"})


def ticker(project, name):
    sensor = next(sensor for sensor in definitions(project).sensors if sensor.name == name)
    context = dg.build_sensor_context()
    return lambda: [request.tags[AGENTS_TAG] for request in sensor(context)]


def test_the_sensor_reacts_once_per_event(project, agent):
    tick = ticker(project, "recalibrate_on_drift")
    seen = []
    for days, served in ((range(8), 0.9), ([8], 0.5), (range(9, 18), 0.5), ([18], 0.0)):
        store(project, agent, make_days(days, served=served))
        settle(project, agent)
        seen.append(tick() + tick())
    assert seen == [[], ["rent"], [], ["rent"]]


def test_new_labels_start_a_run_once_the_labelling_pauses(project, agent):
    tick = ticker(project, "calibrate_on_labels")
    made = make_days([0])
    store(project, agent, made)
    assert tick() + tick() == []
    label(project, agent, made[:5])
    assert (tick(), tick()) == ([], ["rent"])
    settle(project, agent)
    assert tick() == []
