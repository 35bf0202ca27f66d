from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from eval_platform.calibration.agreement import agrees, labels_to_settle, score, trust
from eval_platform.config.calibration import CalibrationSettings

LIMITS = CalibrationSettings()
NOTHING = score({})


def table(found, missed, alarms, passed):
    return score({("yes", "yes"): found, ("yes", "no"): missed, ("no", "yes"): alarms, ("no", "no"): passed})


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1, max_size=40))
def test_kappa_and_interval_match_the_libraries(pairs):
    found = score(Counter(pairs))
    assert found.interval == pytest.approx(
        tuple(binomtest(found.agreed, len(pairs)).proportion_ci(method="wilson"))
    )
    if len({answer for pair in pairs for answer in pair}) == 1:
        assert found.kappa is None
    else:
        assert found.kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


@pytest.mark.parametrize(
    ("cells", "level"),
    [
        ((10, 0, 0, 10), "uncalibrated"),
        ((40, 2, 0, 0), "uncalibrated"),
        ((124, 26, 56, 17), "rejected"),
        ((90, 0, 10, 0), "rejected"),
        ((9, 2, 2, 8), "provisional"),
        ((20, 5, 5, 20), "provisional"),
        ((11, 0, 0, 10), "trusted"),
        ((679, 137, 89, 584), "trusted"),
    ],
)
def test_trust_levels(cells, level):
    assert trust(table(*cells), table(*cells), LIMITS)[0] == level


def test_only_sampled_labels_earn_full_trust():
    everything = table(100, 1, 1, 100)
    assert trust(everything, NOTHING, LIMITS)[0] == "provisional"
    assert trust(everything, table(10, 1, 1, 10), LIMITS)[0] == "provisional"
    assert trust(everything, table(25, 1, 1, 25), LIMITS)[0] == "trusted"


def test_sets_agree_by_overlap_and_turns_by_distance():
    assert agrees("overlap", "price,timing", "price")
    assert not agrees("overlap", "fees,price,timing", "price")
    assert not agrees("overlap", "none", "price")
    assert agrees("near_turn", "4", "5")
    assert not agrees("near_turn", "4", "6")
    assert not agrees("near_turn", "none", "1")
    assert score({("4", "5"): 10, ("9", "8"): 10}, "near_turn").kappa == 1


def test_the_labels_said_to_settle_it_do():
    now = table(14, 1, 2, 13)
    more = labels_to_settle(now, now, LIMITS)
    assert trust(now, now, LIMITS)[0] == "provisional"
    assert 30 < more <= 60
    assert trust(table(42, 3, 6, 39), table(42, 3, 6, 39), LIMITS)[0] == "trusted"
    assert labels_to_settle(table(3, 0, 0, 2), NOTHING, LIMITS) == 16
    assert labels_to_settle(table(20, 5, 5, 20), table(20, 5, 5, 20), LIMITS) is None
