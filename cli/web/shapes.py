"""The shapes of replies, for the OpenAPI document. Tests hold real replies against them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ledger.findings import Blame, Severity
from ledger.store import Status
from replay.judging.report import Verdict

Amount = Annotated[str, Field(pattern=r"^-?[0-9]+(\.[0-9]+)?$", examples=["2.85"])]


class Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Error(Shape):
    error: str = Field(description="The cause, in a sentence.")
    code: str = Field(description="A permanent name for this kind of failure.")
    position: int | None = Field(None, description="With `stale-position`: the current one.")
    choices: list[str] = Field([], description="With `ambiguous-hand`: the hands' keys.")
    line: int | None = Field(None, description="With `bad-record`: the line at fault.")


class Finding(Shape):
    code: str
    severity: Severity
    line: int | None
    player: str | None
    message: str
    rule: str | None
    remedy: str | None
    blame: Blame
    settled: str | None


class PlacedFinding(Finding):
    event: int | None = Field(description="The position of the event at fault.")


class Unchecked(Shape):
    """A fault that could not be looked for, so that `clean` does not cover it."""

    code: str
    message: str


class PotResult(Shape):
    amount: Amount
    eligible: list[str]
    awards: dict[str, Amount]


class PlayerResult(Shape):
    name: str
    seat: int
    recorded_net: Amount | None
    correct_net: Amount | None
    owed: Amount | None


class Report(Shape):
    """What `floorcall audit --format jsonl` prints for a hand."""

    version: int = Field(alias="schema")
    hand: str | None
    source: str
    line: int | None
    format: str | None
    game: str | None
    rules: str | None
    verdict: Verdict
    currency: str | None
    findings: list[Finding]
    unchecked: list[Unchecked]
    pots: list[PotResult]
    players: list[PlayerResult]


class PlacedReport(Report):
    findings: list[PlacedFinding]  # type: ignore[assignment]


class Payment(Shape):
    payer: str
    payee: str
    amount: Amount


class Excerpt(Shape):
    """One hand's stretch of the file that was sent."""

    name: str
    format: str | None
    line: int
    text: str
    encoding: str
    preamble: str


class AuditedHand(Report):
    debts: list[Payment] = Field([], description="With `detail`: who owes whom.")
    excerpt: Excerpt | None = Field(None, description="With `detail`.")


class Skipped(Shape):
    name: str
    cause: str


class Audit(Shape):
    hands: list[AuditedHand]
    skipped: list[Skipped] = Field([], description="With `detail`: the first 1,000 passed over.")
    skipped_files: int = Field(0, description="With `detail`: how many there were in all.")


class ImportedHand(Report):
    ref: str | None = Field(description="Where it is stored, whether now or earlier.")
    added: bool


class Import(Shape):
    hands: list[ImportedHand]
    added: int
    duplicates: int
    unreadable: int


class Listing(Shape):
    ref: str
    key: int
    hand: str | None
    site: str | None
    game: str
    table: str | None
    dealer: str | None
    time: str | None
    currency: str | None
    rules: str
    verdict: Verdict
    status: Status
    misdirected: Amount
    codes: list[str]
    position: int


class Hands(Shape):
    hands: list[Listing]
    total: int = Field(description="How many match, on all pages.")
    next: int | None = Field(description="The `after` for the next page, if there is one.")


class StoredHand(Report, Listing):  # type: ignore[misc]
    pass


class OtherRecord(Listing):
    relation: Literal["agrees", "other", "amends", "was amended"] = Field(
        description="`other` is one that conflicts with this record, or of which one has ended."
    )


class Records(Shape):
    records: list[OtherRecord]


class Decision(Shape):
    type: Literal["ruling", "voided", "reinstated", "amended"]
    by: str
    at: str
    why: str
    codes: list[str]
    transfers: list[Payment]
    forgiven: list[Payment] = Field([], description="The debts that a ruling let go.")
    number: int = Field(0, description="A ruling's place among the hand's, from 1.")
    record_only: bool = Field(False, description="A void withdrew only its own record.")
    successor: int | None = Field(None, description="The key of the hand that amends this one.")


class Decisions(Shape):
    rulings: list[Decision]


class Decided(Shape):
    ref: str
    position: int
    ruling: Decision
    report: Report
    notes: list[str] = Field(description="What it did that might not be expected, in sentences.")
    warnings: list[str]
    debts: list[Payment] = Field(description="What is owed after it.")
    cautions: list[str] = Field(description="What to ask about before a ruling is recorded.")
    records: list[str] = Field(description="Those that a void cancelled, or that stand again.")


class Money(Shape):
    currency: str | None
    amount: Amount


class Rate(Shape):
    """Counts are of hands. `rate`, `low` and `high` are `faults` in a thousand `hands`."""

    name: str | None
    site: str | None
    hands: int
    faults: int
    rate: float
    low: float
    high: float
    dealer_faults: int
    player_faults: int
    gaps: int
    settled: int
    stands_out: bool
    misdirected: list[Money]


class Rates(Shape):
    by: str
    measure: str
    confidence: float
    rows: list[Rate]
    conclusion: str | None


class Debt(Payment):
    house: Literal["pays", "is paid"] | None
    currency: str | None
    where: str | None
    hands: list[str]


class Settled(Shape):
    debt: Debt
    decisions: list[Decided]


class LeftOut(Shape):
    hand: str
    why: str


class Owed(Shape):
    debts: list[Debt]
    left_out: list[LeftOut]


class Checkpoint(Shape):
    ledger: str
    length: int
    head: str
    text: str = Field(description="As `floorcall verify --against` reads it.")


class Session(Shape):
    can_write: bool
    ledger: str
    rules: str | None
    max_body: int
    version: str
    books: list[str]
    games: list[str]
    game_titles: dict[str, str]
    formats: list[str]
