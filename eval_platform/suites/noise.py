"""Telling a case that changed from one that merely varies between repeats.

A test of each case alone cannot do it: 2 of 2 falling to 0 of 2 is never significant, yet it is a sure
break in an agent that never varies, and routine in one that often does. So the suite's own repeats show
how much its cases vary, and a move counts when unchanged cases like those would seldom make it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import comb

Tally = tuple[int, int]
"""Passes, and trials."""

_CHANCES = [step / 20 for step in range(21)]
_FITTING_ROUNDS = 300
_LEVEL = 0.05
# Always to never is the most that few repeats can show, so it is held to a looser limit.
_LEVEL_FOR_FULL_FALLS = 0.15


def real_falls(moves: Mapping[str, tuple[Tally, Tally]]) -> set[str]:
    """Of cases with their tallies before and after, those that fell beyond repeat noise."""
    falls = {case: drop for case, move in moves.items() if (drop := _drop(*move)) > 0}
    if not falls:
        return set()
    shares = _fit([tally for move in moves.values() for tally in move if tally[1] > 1])
    sizes = Counter((before[1], after[1]) for before, after in moves.values())

    @cache
    def expected_by_chance(drop: float) -> float:
        return sum(
            count * share * _chance_of_fall(chance, *size, drop)
            for size, count in sizes.items()
            for chance, share in zip(_CHANCES, shares, strict=True)
        )

    real = set()
    for case, drop in falls.items():
        allowed = _LEVEL * sum(other >= drop for other in falls.values())
        if drop == 1:
            allowed = max(allowed, _LEVEL_FOR_FULL_FALLS)
        elif _fisher(*moves[case]) > _LEVEL:
            continue
        if expected_by_chance(drop) <= allowed:
            real.add(case)
    return real


def _drop(before: Tally, after: Tally) -> float:
    return round(before[0] / before[1] - after[0] / after[1], 9)


def _fit(tallies: Sequence[Tally]) -> list[float]:
    """The share of cases at each chance of passing, by maximum likelihood (a binomial mixture, by EM)."""
    if not tallies:
        return [0.5 * (chance in (0, 1)) for chance in _CHANCES]
    seen = [
        (count / len(tallies), [_binomial(chance, trials)[passes] for chance in _CHANCES])
        for (passes, trials), count in Counter(tallies).items()
    ]
    shares = [1 / len(_CHANCES)] * len(_CHANCES)
    for _ in range(_FITTING_ROUNDS):
        updated = [0.0] * len(shares)
        for frequency, likelihoods in seen:
            joint = [share * likelihood for share, likelihood in zip(shares, likelihoods, strict=True)]
            scale = frequency / sum(joint)
            updated = [total + part * scale for total, part in zip(updated, joint, strict=True)]
        shares = updated
    return shares


@cache
def _binomial(chance: float, trials: int) -> list[float]:
    return [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]


@cache
def _chance_of_fall(chance: float, trials_before: int, trials_after: int, drop: float) -> float:
    return sum(
        first * second
        for before, first in enumerate(_binomial(chance, trials_before))
        for after, second in enumerate(_binomial(chance, trials_after))
        if _drop((before, trials_before), (after, trials_after)) >= drop
    )


def _fisher(before: Tally, after: Tally) -> float:
    """Fisher's exact test, one-sided. Written out because importing scipy costs more than a whole run."""
    passes = before[0] + after[0]
    as_low = sum(comb(after[1], k) * comb(before[1], passes - k) for k in range(after[0] + 1))
    return as_low / comb(before[1] + after[1], passes)
