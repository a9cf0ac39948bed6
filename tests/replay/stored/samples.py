"""Short sheets, and a ledger to keep them in."""

from ledger.formats.files.reading import read_text
from ledger.store import Ledger, prepare
from replay.index.assessing import for_storing
from replay.index.review import review
from replay.index.stored_hands import audit_stored

EVE = {"by": "Eve", "why": "Seen on the camera", "at": "2025-03-02T10:00"}

# Ana's aces win a pot of 20.
SHOWDOWN = """hand: 1
game: holdem; betting: no-limit; blinds: 1/2; rules: wsop-live; currency: USD
seat 1: Ana 200; seat 2: Ben 200; seat 3: Chen 200; button: 3
Ana posts small blind 1; Ben posts big blind 2
deal Ana As Ah; deal Ben Ks Kh; deal Chen ?? ??
Chen folds
Ana raises to 10
Ben calls 8
board 2c 7d 9h; Ana checks; Ben checks
board 3s; Ana checks; Ben checks
board Jd; Ana checks; Ben checks
Ana shows As Ah; Ben shows Ks Kh
Ana wins 20
"""
MISPAID = SHOWDOWN.replace("Ana wins", "Ben wins")


def headed(text, header, number=1):
    return text.replace("hand: 1", f"hand: {number}\n{header}", 1)


class Room(Ledger):
    def add(self, text, name=None):
        self.keep(read_text(text, name or f"{self.count()}.hand"))
        return self

    def keep(self, hands, book=None):
        self.append(prepare(for_storing(hand, book)[:2] for hand in hands))
        review(self)

    def audit(self, key):
        return audit_stored(self, key)

    def open_codes(self):
        """Each stored hand's findings that are not settled, notes included."""
        reports = [self.audit(listing.key) for listing in self.hands()]
        assert [report.verdict for report in reports] == [each.verdict for each in self.hands()]
        return [[f.code for f in report.findings if not f.settled] for report in reports]
