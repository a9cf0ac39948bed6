"""How often things go wrong, by dealer or otherwise, and whether a dealer or a table stands out."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Final

from attrs import evolve, frozen

from ledger.store import Filters, Ledger, Tally
from ledger.store.search import EVERY_HAND
from replay.index.review import review
from replay.settlement.reasons import listed

CONFIDENCE: Final = 0.95
_FALSE_ALARMS = 0.01  # The chance of naming anyone, in a room whose dealers are all alike.
_COMPARED = ("dealer", "table")
_MEASURES = {"dealer": "dealer's faults", "player": "own faults", "code": "hands with the code"}


@frozen(kw_only=True)
class Row:
    """Counts are of hands. `rate`, `low` and `high` are `faults` in a thousand `hands`."""

    name: str | None  # `None` gathers the hands that do not say.
    site: str | None  # Of a named dealer, table or player.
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
            "site": self.site,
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
    rows: tuple[Row, ...]  # Those that stand out, and then by `low`; days in their order.
    conclusion: str | None  # By dealer or table, what the comparison shows.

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
    rows = [_row(each, everything or each.hands, _faults(by, each)) for each in tallies]
    conclusion = None
    if by in _COMPARED and filters.picks_by_outcome:
        conclusion = f"These hands were picked by their outcome, so they cannot compare {by}s."
    elif by in _COMPARED:
        named = _with_outliers([row for row in rows if row.name is not None])
        rows, conclusion = named + [row for row in rows if row.name is None], _conclusion(by, named)
    if by != "day":
        # By the rate alone, one fault in two hands would outrank fifty in five hundred.
        rows.sort(key=lambda row: (row.name is None, not row.stands_out, -row.low, -row.hands))
    return Rates(by, _MEASURES.get(by, "dealers' and players' faults"), tuple(rows), conclusion)


def _faults(by: str, tally: Tally) -> int:
    counts = {"dealer": tally.dealer_faults, "player": tally.player_faults, "code": tally.hands}
    return counts.get(by, tally.faults)


def _row(tally: Tally, hands: int, faults: int) -> Row:
    low, high = interval(faults, hands)
    return Row(
        name=tally.group,
        site=tally.site,
        hands=hands,
        faults=faults,
        rate=1000 * faults / hands,
        low=1000 * low,
        high=1000 * high,
        tally=tally,
    )


def interval(faults: int, hands: int) -> tuple[float, float]:
    """Clopper and Pearson's exact interval, which holds however few the faults."""
    from scipy.special import betaincinv

    tail = (1 - CONFIDENCE) / 2
    low = betaincinv(faults, hands - faults + 1, tail) if faults else 0
    high = betaincinv(faults + 1, hands - faults, 1 - tail) if faults < hands else 1
    return float(low), float(high)


def _with_outliers(rows: list[Row]) -> list[Row]:
    """Fisher's exact test of each against all the others, with Bonferroni's correction."""
    hands, faults = _totals(rows)
    if len(rows) < 2 or not faults:
        return rows
    from scipy.stats import hypergeom

    chances = hypergeom.sf([r.faults - 1 for r in rows], hands, faults, [r.hands for r in rows])
    return [
        evolve(row, stands_out=bool(chance < _FALSE_ALARMS / len(rows)))
        for row, chance in zip(rows, chances, strict=True)
    ]


def _conclusion(by: str, rows: Sequence[Row]) -> str:
    hands, faults = _totals(rows)
    if not rows:
        return f"None of these hands names its {by}, so {by}s cannot be compared."
    if len(rows) == 1:
        return f"Only one {by} is named, so there is no other to compare with."
    if not faults:
        return f"No such fault was found in {hands:,} hands."
    if not (outliers := [row for row in rows if row.stands_out]):
        return (
            f"The data cannot tell these {by}s apart: with {faults:,} "
            f"fault{'s' * (faults != 1)} in {hands:,} hands, the differences could be chance."
        )
    names = listed([f"{row.name} ({row.site})" if row.site else str(row.name) for row in outliers])
    own_hands, own_faults = _totals(outliers)
    theirs, others = own_faults / own_hands, (faults - own_faults) / (hands - own_hands)
    return (
        f"{names} err{'s' * (len(outliers) == 1)} more than the other {by}s: "
        f"{1000 * theirs:.1f} faults in a thousand hands, against {1000 * others:.1f}. "
        f"Chance alone would single one out in fewer than 1 report in {1 / _FALSE_ALARMS:.0f}."
    )


def _totals(rows: Sequence[Row]) -> tuple[int, int]:
    return sum(row.hands for row in rows), sum(row.faults for row in rows)
