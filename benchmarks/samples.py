"""Hands to measure: simulated ones, and copies of any others under new numbers."""

from itertools import cycle, islice

from ledger import events as e
from ledger.money import decimal_text
from replay.batch.exporting import Export, Target
from replay.dealer import simulate_table

_STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}


def simulated(game, hands, **choices):
    return simulate_table(game, hands, seed=1, book="pokerstars", **choices)


def plain_holdem(hands):
    """Those of so many no-limit hands that have one board and no forced bet but the blinds."""
    dealt = simulated("holdem", hands, betting="no-limit", players=6)
    return [hand for hand in dealt if all(map(_is_plain, hand.events))]


def _is_plain(event):
    if type(event) is e.Posted:
        return event.kind in (e.Post.SMALL_BLIND, e.Post.BIG_BLIND)
    return type(event) is not e.BoardDealt or event.board == 1


def exported(hands, target):
    def refuse(unreadable):
        raise ValueError(unreadable.cause)

    return "".join(Export(Target(target)).write(hands, refuse))


def as_pokerstars(hands):
    return "".join(map(_pokerstars_text, hands))


def _pokerstars_text(hand):
    """A plain no-limit hold'em hand, as an observer's log would have it."""
    header, names = hand.header, hand.names

    def money(chips):
        return "$" + decimal_text(chips, header.scale)

    stakes = f"{money(header.small_blind)}/{money(header.big_blind)} USD"
    time = header.time[:19].replace("-", "/").replace("T", " ")
    lines = [
        f"PokerStars Hand #{header.hand}:  Hold'em No Limit ({stakes}) - {time} ET",
        f"Table 'Sample' 9-max Seat #{header.button} is the button",
    ]
    board, level, pot = [], header.big_blind, 0
    for event in hand.events:
        name = names.get(getattr(event, "seat", None))
        all_in = " and is all-in" if getattr(event, "all_in", False) else ""
        match event:
            case e.Seated():
                lines.append(f"Seat {event.seat}: {name} ({money(event.stack)} in chips)")
            case e.Posted():
                kind = event.kind.replace("-", " ")
                lines.append(f"{name}: posts {kind} {money(event.amount)}{all_in}")
            case e.Dealt() if "*** HOLE CARDS ***" not in lines:
                lines.append("*** HOLE CARDS ***")
            case e.Folded() | e.Checked():
                lines.append(f"{name}: {'folds' if type(event) is e.Folded else 'checks'}")
            case e.Called():
                lines.append(f"{name}: calls {money(event.amount)}{all_in}")
            case e.Bet():
                lines.append(f"{name}: bets {money(event.amount)}{all_in}")
                level = event.amount
            case e.Raised():
                by, level = money(event.to - level), event.to
                lines.append(f"{name}: raises {by} to {money(level)}{all_in}")
            case e.BoardDealt():
                earlier = f"[{' '.join(board)}] " if board else ""
                board += event.cards
                lines.append(f"*** {_STREETS[len(board)]} *** {earlier}[{' '.join(event.cards)}]")
            case e.Shown():
                lines.append(f"{name}: shows [{' '.join(event.cards)}]")
            case e.Mucked():
                lines.append(f"{name}: mucks hand")
            case e.BetReturned():
                lines.append(f"Uncalled bet ({money(event.amount)}) returned to {name}")
            case e.Won():
                lines.append(f"{name} collected {money(event.amount)} from pot")
                pot += event.amount
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot {money(pot)} | Rake $0", "\n\n"])


def write_copies(texts, hands, path):
    """Fill a file with PokerStars hands. Each pass over them has its own numbers and tables."""
    texts = list(texts)
    with path.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
        for place, text in enumerate(islice(cycle(texts), hands)):
            copy = place // len(texts) + 1
            file.write(text.replace(" #", f" #{copy}", 1).replace("Table '", f"Table '{copy} ", 1))
