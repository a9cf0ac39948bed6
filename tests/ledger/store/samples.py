"""Small hands, and a stand-in for the audit."""

import sqlite3
from contextlib import closing

from ledger.events import Commented, Folded, HandStarted, Ruled, Seated, Voided, Won
from ledger.findings import Blame
from ledger.hand import Hand, Source
from ledger.store import Assessment, IndexedFinding, Ledger, Status, prepare

RULING = Ruled(by="Eve", at="2025-03-02T10:00:00", why="The pot was pushed to the wrong seat")
VOID = Voided(by="Eve", at="2025-03-02T10:00:00", why="Fouled deck")
MARKS = {
    "wrong-winner": IndexedFinding("wrong-winner", "violation", "Ben", Blame.DEALER),
    "out-of-turn": IndexedFinding("out-of-turn", "violation", "Ana", Blame.PLAYER),
    "cut-short": IndexedFinding("cut-short", "undecided", None, Blame.RECORD),
}


def hand(number, *codes, names=("Ana", "Ben"), won=10, file="monday.txt", line=1, **header):
    """A walk, in which `assess` will find the faults with these codes."""
    started = HandStarted(hand=number and str(number), **{"game": "holdem", **header})
    seated = [Seated(seat, name, 100) for seat, name in enumerate(names, 1)]
    events = (started, *seated, Folded(1), Won(2, won), *map(Commented, codes))
    source = Source(file, "sheet", line, f"hand: {number}\n{names[1]} wins {won}\n")
    return Hand(events, tuple(range(line, line + len(events))), source)


def assess(hand, book="wsop-live"):
    marks = tuple(MARKS[e.text] for e in hand.events if type(e) is Commented and e.text in MARKS)
    return Assessment(
        book=book,
        engine="1",
        verdict="violation" if any(m.severity == "violation" for m in marks) else "clean",
        findings=marks,
        misdirected=sum(e.amount for e in hand.events if type(e) is Won)
        * (MARKS["wrong-winner"] in marks),
        status=Status.VOID if VOID in hand.events else Status.CLOSED,
    )


def store(ledger, *hands):
    return ledger.append(prepare((hand, assess(hand)) for hand in hands))


def add(ledger, key, *events, **options):
    """Extend a hand at its present position."""
    before = ledger.hand(key).events
    assessment = assess(Hand(before + events))
    return ledger.extend(key, events, len(before), assessment=assessment, **options)


def make(path, *hands):
    with Ledger(path, "create") as ledger:
        store(ledger, *hands)
    return path


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def tamper(path, *statements):
    """Change the record as someone careful would, who puts the guards back afterwards."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; BEGIN")
        guards = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        guards = guards.fetchall()
        for name, _ in guards:
            connection.execute(f"DROP TRIGGER {name}")
        for statement in statements:
            connection.execute(*([statement] if isinstance(statement, str) else statement))
        for _, guard in guards:
            connection.execute(guard)
        connection.execute("COMMIT")
