"""PokerKit's time for a hand. Run as a script, it prints CPU seconds a hand for one file."""

import sys
import time
import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from pokerkit import HandHistory


def replay_pokerstars(text):
    """`from_pokerstars` parses and replays. It raises at the end if it gave up on any hand."""
    with suppress(ValueError):
        for _ in HandHistory.from_pokerstars(text):
            pass


def replay_phh(text):
    for history in HandHistory.load_all(BytesIO(text.encode())):
        with suppress(ValueError):  # It gives up on a hand that it would have played otherwise.
            for _ in history:
                pass


if __name__ == "__main__":
    format, path, hands = sys.argv[1:]
    text = Path(path).read_text(encoding="utf-8")
    warnings.simplefilter("ignore")
    start = time.process_time()  # Its own start-up is not held against it.
    {"pokerstars": replay_pokerstars, "phh": replay_phh}[format](text)
    print((time.process_time() - start) / int(hands))
