"""Whether an amount follows from known ones by simple arithmetic. All amounts are in cents.

With enough operands, arithmetic explains any number. So rules go from the plain to the far-fetched, and a
far-fetched one is believed only if it would not also explain the amounts around the one in question.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import combinations

from eval_platform.checks.evidence import Evidence

_NEIGHBOURS = 30
"""How many amounts on each side are tried."""
_FEW = 8
"""Up to this many operands, any sum or difference of two is a plain derivation."""

Rule = Callable[[int], bool]


@dataclass(frozen=True)
class Operands:
    """What a reply may calculate with."""

    evidence: Evidence
    stated: list[int]
    """The supported amounts of this reply, in order."""
    discussed: Collection[int]
    """Those of earlier replies and of the customer, latest last."""
    counts: Collection[int]
    """The supported counts of this reply."""
    instalments: Collection[int]
    rates: Collection[float]


def derive(amount: int, operands: Operands, *, whole: bool = False) -> str | None:
    """The name of the derivation that gives the amount. `whole` says it was written without cents."""
    for name, rule, tolerated in _rules(operands, whole):
        if rule(amount) and _chance(rule, amount, operands.evidence.amounts) <= tolerated:
            return name
    return None


def is_instalment(amount: int, count: int, totals: Collection[int], whole: bool = False) -> bool:
    """Allows for rounding either way, and for the one instalment that takes up the remainder."""
    for total in totals:
        low, high = total // count, -(-total // count)
        if amount in (low, high, total - low * (count - 1), total - round(total / count) * (count - 1)):
            return True
        if whole and amount == round(total / count / 100) * 100 and amount >= 5000:
            return True
    return False


def _chance(rule: Rule, amount: int, known: Collection[int]) -> float:
    """The share of similar amounts that the rule would explain as well."""
    step = 1000 if amount % 1000 == 0 and amount >= 10_000 else 100
    around = (amount + step * offset for offset in range(-_NEIGHBOURS, _NEIGHBOURS + 1) if offset)
    others = [other for other in around if other > 0 and other not in known]
    return sum(map(rule, others)) / max(len(others), 1)


def _rules(given: Operands, whole: bool) -> Iterator[tuple[str, Rule, float]]:
    """Each rule's name, its test, and the chance agreement that it may have."""
    evidence = given.evidence
    stated = set(given.stated)
    recent = stated | set(list(given.discussed)[-_FEW:])
    everything = (evidence.amounts.keys() | recent | evidence.totals.keys()) - {0}
    few = len(evidence.amounts) <= _FEW
    focus = everything if len(evidence.amounts) <= 3 * _FEW else recent | evidence.totals.keys()

    yield "total", evidence.totals.__contains__, 0.25
    yield "sum", _runs(given.stated).__contains__, 0.25
    yield "sum or difference", _pairs(stated, stated), 1 if len(stated) <= 4 else 0.1
    yield "multiple", _times(focus.__contains__, given.counts), 0.25
    adjusted = _percentages(focus, given.rates)
    yield "percentage", adjusted.__contains__, 0.25
    for count in given.instalments:
        yield "instalment", _instalments(count, focus, whole), 0.25
    if few:
        yield "sum or difference", _pairs(evidence.amounts, evidence.amounts), 1
    yield "sum", evidence.subtotals.__contains__, 0.1
    for count in given.instalments:
        remainders = {total - paid for total in focus | adjusted for paid in recent if 0 < paid < total}
        yield "instalment", _instalments(count, adjusted, whole), 0.1
        yield "instalment", _instalments(count, remainders, False), 0.07

    counts = {count for count in (*given.counts, *evidence.counts) if 2 <= count <= 9}
    sums = recent | evidence.totals.keys()
    yield "multiple", _times(recent.__contains__, counts), 0.1
    yield "multiple", _times(evidence.totals.__contains__, counts), 0.07
    yield "sum or difference", _pairs(recent, recent), 0.07
    yield "multiple", _times(_runs(given.stated).__contains__, counts), 0.07
    yield "share", lambda amount: any(amount * count in sums for count in counts), 0.04
    yield "sum or difference", _pairs(stated, sums), 0.04
    yield "sum or difference", _pairs(stated, everything), 0.04
    yield "multiple", _times(everything.__contains__, counts), 0.04
    yield "multiple", _times(_pairs(recent, recent), counts), 0.04
    yield "sum or difference", _pairs(stated | adjusted if given.rates else (), focus), 0.02
    if len(everything) <= 400:
        yield "sum or difference", _pairs(everything, everything), 0.02
    if len(evidence.amounts) <= 2 * _FEW:
        yield "sum", {sum(parts) for parts in combinations(evidence.amounts, 3)}.__contains__, 0.04


def _pairs(first: Collection[int], second: Collection[int]) -> Rule:
    def rule(amount: int) -> bool:
        return any(
            (amount - one in second and amount != 2 * one) or one + amount in second or one - amount in second
            for one in first
            if one and one != amount
        )

    return rule


def _times(unit: Rule, counts: Collection[int]) -> Rule:
    return lambda amount: any(amount % count == 0 and unit(amount // count) for count in counts if count > 1)


def _runs(amounts: list[int]) -> set[int]:
    """The sums of amounts that stand one after another, as the lines of a bill do."""
    return {
        sum(amounts[start:end])
        for start in range(len(amounts))
        for end in range(start + 2, min(start + 12, len(amounts)) + 1)
    }


def _percentages(bases: Collection[int], rates: Collection[float]) -> set[int]:
    """Each rate's share of each base, and the base with that share on or off."""
    found = set()
    # A fine and interest are often charged together.
    together = [one + other for one, other in combinations(rates, 2)] if len(rates) <= 3 else []
    for rate in (*rates, *together):
        for base in bases:
            exact = round(base * rate / 100, 4)
            for share in {int(exact), int(exact + 0.5)}:
                found |= {share, base + share, base - share}
    return found


def _instalments(count: int, totals: Collection[int], whole: bool) -> Rule:
    def rule(amount: int) -> bool:
        slack = count * (50 if whole else count)
        close = [total for total in totals if abs(total - amount * count) <= slack]
        return is_instalment(amount, count, close, whole)

    return rule
