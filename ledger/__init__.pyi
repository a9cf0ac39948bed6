from . import events
from .codec import event_from_data, event_to_data
from .errors import BadRecord, FloorcallError
from .formats.files.reading import read_paths, read_text
from .hand import Hand, Source, Unreadable
from .store import (
    AmbiguousHand,
    Checkpoint,
    Filters,
    Ledger,
    LedgerError,
    NoSuchHand,
    RequestReused,
    StalePosition,
)

__all__ = [
    "AmbiguousHand",
    "BadRecord",
    "Checkpoint",
    "Filters",
    "FloorcallError",
    "Hand",
    "Ledger",
    "LedgerError",
    "NoSuchHand",
    "RequestReused",
    "Source",
    "StalePosition",
    "Unreadable",
    "event_from_data",
    "event_to_data",
    "events",
    "read_paths",
    "read_text",
]
