from . import live
from .batch.auditing import audit_ledger, audit_paths
from .batch.exporting import export_hand
from .batch.importing import import_paths
from .batch.rereading import reread
from .dealer import CannotDeal, Dealer, IllegalAction, Setup, simulate, simulate_table
from .index.stored_hands import audit_stored
from .judging.auditor import audit
from .judging.report import Finding, Report, Severity, Verdict
from .rules.book import Book
from .rules.book_files import load_book
from .rulings.debts import who_owes
from .rulings.decisions import Payment, amend, reinstate, rule, void
from .rulings.settling import settle
from .statistics.rates import fault_rates
from .story import compare, tell
from .story.dispute import Answer, who_wins

__all__ = [
    "Answer",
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
    "reinstate",
    "reread",
    "rule",
    "settle",
    "simulate",
    "simulate_table",
    "tell",
    "void",
    "who_owes",
    "who_wins",
]
