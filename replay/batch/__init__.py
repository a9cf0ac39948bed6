"""Audits and imports any number of hands: in chunks, in order, and on as many cores as asked."""

from typing import TYPE_CHECKING, Any

from replay.batch.auditing import Run, audit_ledger, audit_paths
from replay.batch.remote import cluster
from replay.batch.totals import Totals

if TYPE_CHECKING:
    from replay.batch.importing import import_paths

__all__ = ["Run", "Totals", "audit_ledger", "audit_paths", "cluster", "import_paths"]


def __getattr__(name: str) -> Any:
    """Importing needs the store, which an audit of files should not wait for."""
    if name == "import_paths":
        from replay.batch.importing import import_paths

        return import_paths
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
