"""What should have happened: games, rule books, and the audit of a hand."""

from replay.auditor import audit
from replay.report import Finding, Report, Severity, Verdict
from replay.rules.shelf import load_book

__all__ = ["Finding", "Report", "Severity", "Verdict", "audit", "load_book"]
