import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from eval_platform.suites.comparison import compare
from eval_platform.suites.noise import _fisher
from eval_platform.suites.results import Score


def scores(passes, repeats=1, **fields):
    return [Score(str(n), "", passed, repeats - passed, **fields) for n, passed in enumerate(passes)]


def drawn(draws, chances, repeats):
    return scores([sum(draws.random() < chance for _ in range(repeats)) for chance in chances], repeats)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40))
def test_with_one_repeat_every_flip_counts(moves):
    found = compare(scores([then for then, _ in moves]), scores([now for _, now in moves]))
    assert found.broke == [str(n) for n, move in enumerate(moves) if move == (True, False)]
    assert found.fixed == [str(n) for n, move in enumerate(moves) if move == (False, True)]
    assert found.regressed == bool(found.broke)
    assert -1 <= found.overall.low <= found.overall.change <= found.overall.high <= 1


@pytest.mark.parametrize("repeats", [2, 3, 5])
@pytest.mark.parametrize("cases", [1, 30])
def test_in_a_steady_agent_always_to_never_is_a_break(repeats, cases):
    before, after = scores([repeats] * cases, repeats), scores([0] + [repeats] * (cases - 1), repeats)
    assert compare(before, after).broke == ["0"]
    assert compare(after, before).fixed == ["0"]


def test_a_break_stands_out_from_a_few_fragile_cases():
    found = compare(scores([3, 3, 2, 2, 1] + [3] * 25, 3), scores([0, 1, 0, 1, 2] + [3] * 25, 3))
    assert (found.broke, found.within_noise) == (["0"], ["1", "2", "3"])


def test_in_an_erratic_agent_two_repeats_prove_nothing():
    assert compare(scores([2] + [1] * 20, 2), scores([0] + [1] * 20, 2)).broke == []


def test_a_partial_fall_needs_enough_repeats():
    assert compare(scores([4, 4], 4), scores([2, 4], 4)).broke == []
    assert compare(scores([20, 20], 20), scores([10, 20], 20)).broke == ["0"]


def test_a_single_repeat_does_not_blame_a_case_known_to_be_fragile():
    assert compare(scores([5, 3], 5), scores([0, 0])).broke == ["0"]


def test_many_small_falls_are_a_regression_together():
    found = compare(scores([5] * 40, 5), scores([3] * 40, 5))
    assert (found.broke, found.regressed) == ([], True)


def test_an_unchanged_erratic_agent_seldom_raises_an_alarm():
    draws, chances = random.Random(1), [1] * 10 + [0] * 14 + [0.25, 0.5, 0.75] * 9
    found = [compare(drawn(draws, chances, 5), drawn(draws, chances, 5)) for _ in range(60)]
    assert sum(comparison.regressed for comparison in found) <= 6


def test_the_interval_is_bonett_and_prices():
    # 10 fall and 5 rise in 50: (6 - 11) / 52 ± 1.96 × √((17/52 - (5/52)²) / 52).
    found = compare(scores([1] * 10 + [0] * 40), scores([0] * 10 + [1] * 5 + [0] * 35)).overall
    assert (found.change, found.low, found.high) == pytest.approx((-0.1, -0.2493, 0.0570), abs=1e-4)


def test_weights_and_tags():
    before = [Score("a", "", 1, weight=3, tags=("x",)), Score("b", "", 0, 1)]
    after = [Score("a", "", 0, 1, weight=3, tags=("x",)), Score("b", "", 1)]
    found = compare(before, after)
    assert (found.overall.change, found.by_tag["x"].change) == (-0.5, -1)


@given(st.integers(0, 6), st.integers(0, 9))
def test_fishers_test_agrees_with_scipy(before, after):
    theirs = fisher_exact([[before, 6 - before], [after, 9 - after]], alternative="greater").pvalue
    assert _fisher((before, 6), (after, 9)) == pytest.approx(theirs)
