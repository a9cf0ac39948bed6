"""The ledger: one append-only SQLite file of hands, chained by SHA-256."""

from ledger.store.assessment import Assessment, IndexedFinding, Status, Trace
from ledger.store.batch import Batch, prepare
from ledger.store.checkpoint import Checkpoint
from ledger.store.entries import Parcel
from ledger.store.errors import (
    AmbiguousHand,
    LedgerDamaged,
    LedgerError,
    LedgerLocked,
    NoLedger,
    NoSuchHand,
    RequestReused,
    StalePosition,
)
from ledger.store.importing import Imported
from ledger.store.ledger import Ledger
from ledger.store.live import Receipt
from ledger.store.reviews import Place, Review, Reviews
from ledger.store.search import FIGURES, Filters, Listing
from ledger.store.tallies import GROUPINGS, Tally
from ledger.store.verification import Problem, Verification

__all__ = [
    "FIGURES",
    "GROUPINGS",
    "AmbiguousHand",
    "Assessment",
    "Batch",
    "Checkpoint",
    "Filters",
    "Imported",
    "IndexedFinding",
    "Ledger",
    "LedgerDamaged",
    "LedgerError",
    "LedgerLocked",
    "Listing",
    "NoLedger",
    "NoSuchHand",
    "Parcel",
    "Place",
    "Problem",
    "Receipt",
    "RequestReused",
    "Review",
    "Reviews",
    "StalePosition",
    "Status",
    "Tally",
    "Trace",
    "Verification",
    "prepare",
]
