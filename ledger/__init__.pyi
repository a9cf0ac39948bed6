from . import events
from .codec import event_from_data, event_to_data
from .errors import BadRecord, FloorcallError
from .formats.reading import read_paths, read_text
from .hand import Hand, Source, Unreadable
from .store import Checkpoint, Filters, Ledger, LedgerError, NoSuchHand, StalePosition

__all__ = [
    "BadRecord",
    "Checkpoint",
    "Filters",
    "FloorcallError",
    "Hand",
    "Ledger",
    "LedgerError",
    "NoSuchHand",
    "Source",
    "StalePosition",
    "Unreadable",
    "event_from_data",
    "event_to_data",
    "events",
    "read_paths",
    "read_text",
]
