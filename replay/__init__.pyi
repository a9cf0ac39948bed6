from . import live
from .auditor import audit
from .batch.auditing import audit_ledger, audit_paths
from .batch.importing import import_paths
from .dealer import CannotDeal, Dealer, IllegalAction, Setup, simulate, simulate_table
from .exporting import export_hand
from .report import Finding, Report, Severity, Verdict
from .room.debts import who_owes
from .room.decisions import Payment, amend, rule, void
from .room.rates import fault_rates
from .room.stored import audit_stored
from .rules.book import Book
from .rules.shelf import load_book
from .story import compare, tell

__all__ = [
    "Book",
    "CannotDeal",
    "Dealer",
    "Finding",
    "IllegalAction",
    "Payment",
    "Report",
    "Setup",
    "Severity",
    "Verdict",
    "amend",
    "audit",
    "audit_ledger",
    "audit_paths",
    "audit_stored",
    "compare",
    "export_hand",
    "fault_rates",
    "import_paths",
    "live",
    "load_book",
    "rule",
    "simulate",
    "simulate_table",
    "tell",
    "void",
    "who_owes",
]
