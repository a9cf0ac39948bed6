"""What the other processes do."""

import time
from itertools import count

from ledger.store import Ledger, LedgerError
from tests.ledger.store.samples import hand, store


def ten_from(first):
    return [hand(number) for number in range(first, first + 10)]


def import_hands(path, last):
    with Ledger(path, "create") as ledger:
        return sum(store(ledger, *ten_from(first)).added for first in range(1, last, 10))


def import_and_report(path, stored, pipe):
    """Import for ever, beginning among the hands that are already stored."""
    if not stored:
        pipe.send(0)  # So that a kill may fall while the file is being made.
    with Ledger(path, "create") as ledger:
        for first in count(max(1, stored - 19), 10):
            store(ledger, *ten_from(first))
            pipe.send(first + 9)


def open_at(path, moment):
    time.sleep(max(0, moment - time.time()))
    with Ledger(path, "create") as ledger:
        store(ledger, hand(1))
        return ledger.checkpoint()


def fill_the_disk(path, room):
    """Import until no file may grow. Returns how many hands were acknowledged, and the error."""
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    stored = 1
    try:
        with Ledger(path, "write") as ledger:
            while True:
                stored += store(ledger, *ten_from(stored + 1)).added
    except LedgerError as error:
        return stored, error
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
