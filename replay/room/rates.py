"""How often things go wrong, by dealer or otherwise, and whether any dealer stands out."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Final

from attrs import frozen

from ledger.store import Filters, Ledger, Tally
from ledger.store.search import EVERY_HAND
from replay.room.review import review
from replay.settlement.reasons import listed

CONFIDENCE: Final = 0.95
_FALSE_ALARMS = 0.01  # The chance of naming anyone, in a room whose dealers are all alike.
_MEASURES = {"dealer": "dealer's faults", "player": "own faults", "code": "hands with the code"}


@frozen(kw_only=True)
class Row:
    """Counts are of hands. `rate`, `low` and `high` are `faults` in a thousand `hands`."""

    name: str | None  # `None` gathers the hands that do not say.
    hands: int
    faults: int
    rate: float
    low: float
    high: float
    tally: Tally
    stands_out: bool = False

    def as_dict(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "name": self.name,
            "hands": self.hands,
            "faults": self.faults,
            "rate": round(self.rate, 3),
            "low": round(self.low, 3),
            "high": round(self.high, 3),
            "dealer_faults": tally.dealer_faults,
            "player_faults": tally.player_faults,
            "gaps": tally.gaps,
            "settled": tally.settled,
            "stands_out": self.stands_out,
            "misdirected": [
                {"currency": currency, "amount": f"{amount:f}"}
                for currency, amount in self.misdirected.items()
            ],
        }

    @property
    def misdirected(self) -> dict[str | None, Decimal]:
        return self.tally.misdirected


@frozen
class Rates:
    by: str
    measure: str  # What `faults` counts.
    rows: tuple[Row, ...]  # The highest rate first; days in their order.
    conclusion: str | None  # By dealer, what the comparison shows.

    def as_dict(self) -> dict[str, Any]:
        return {
            "by": self.by,
            "measure": self.measure,
            "confidence": CONFIDENCE,
            "rows": [row.as_dict() for row in self.rows],
            "conclusion": self.conclusion,
        }


def fault_rates(ledger: Ledger, by: str = "dealer", filters: Filters = EVERY_HAND) -> Rates:
    review(ledger)
    tallies = ledger.tally(by, filters)
    everything = sum(each.hands for each in ledger.tally("game", filters)) if by == "code" else 0
    comparable = by == "dealer" and not (filters.verdict or filters.code or filters.status)
    named = [each for each in tallies if each.group is not None]
    outliers = _outliers(named) if comparable else []
    rows = [
        _row(each, everything or each.hands, _faults(by, each), each in outliers)
        for each in tallies
    ]
    if by != "day":
        rows.sort(key=lambda row: (row.name is None, -row.rate, -row.hands))
    conclusion = None
    if by == "dealer":
        picked = "These hands were picked by their outcome, so they cannot compare dealers."
        conclusion = _conclusion(named, outliers) if comparable else picked
    return Rates(by, _MEASURES.get(by, "dealers' and players' faults"), tuple(rows), conclusion)


def _faults(by: str, tally: Tally) -> int:
    counts = {"dealer": tally.dealer_faults, "player": tally.player_faults, "code": tally.hands}
    return counts.get(by, tally.faults)


def _row(tally: Tally, hands: int, faults: int, stands_out: bool) -> Row:
    low, high = interval(faults, hands)
    return Row(
        name=tally.group,
        hands=hands,
        faults=faults,
        rate=1000 * faults / hands,
        low=1000 * low,
        high=1000 * high,
        tally=tally,
        stands_out=stands_out,
    )


def interval(faults: int, hands: int) -> tuple[float, float]:
    """Clopper and Pearson's exact interval, which holds however few the faults."""
    from scipy.special import betaincinv

    tail = (1 - CONFIDENCE) / 2
    low = betaincinv(faults, hands - faults + 1, tail) if faults else 0
    high = betaincinv(faults + 1, hands - faults, 1 - tail) if faults < hands else 1
    return float(low), float(high)


def _outliers(dealers: Sequence[Tally]) -> list[Tally]:
    """Fisher's exact test of each dealer against all the others, with Bonferroni's correction."""
    hands, faults = _totals(dealers)
    if len(dealers) < 2 or not faults:
        return []
    from scipy.stats import hypergeom

    return [
        dealer
        for dealer in dealers
        if hypergeom.sf(dealer.dealer_faults - 1, hands, faults, dealer.hands)
        < _FALSE_ALARMS / len(dealers)
    ]


def _conclusion(dealers: Sequence[Tally], outliers: Sequence[Tally]) -> str:
    hands, faults = _totals(dealers)
    if not dealers:
        return "None of these hands names its dealer, so dealers cannot be compared."
    if len(dealers) == 1:
        return "Only one dealer is named, so there is nobody to compare with."
    if not faults:
        return f"No dealer's fault was found in {hands:,} hands."
    if not outliers:
        return (
            f"The data cannot tell these dealers apart: with {faults:,} "
            f"fault{'s' * (faults != 1)} in {hands:,} hands, the differences could be chance."
        )
    names = listed([str(dealer.group) for dealer in outliers])
    own_hands, own_faults = _totals(outliers)
    theirs, others = own_faults / own_hands, (faults - own_faults) / (hands - own_hands)
    return (
        f"{names} err{'s' * (len(outliers) == 1)} more than the other dealers: "
        f"{1000 * theirs:.1f} faults in a thousand hands, against {1000 * others:.1f}. "
        f"Chance alone would single anyone out in fewer than 1 report in {1 / _FALSE_ALARMS:.0f}."
    )


def _totals(dealers: Sequence[Tally]) -> tuple[int, int]:
    return sum(each.hands for each in dealers), sum(each.dealer_faults for each in dealers)
