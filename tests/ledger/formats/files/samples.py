"""Small hands to put into files."""

from ledger.hand import Hand


def stars(number=1, name="Ana"):
    return f"""\
PokerStars Hand #{number}: Hold'em No Limit ($1/$2 USD) - 2024/03/09 21:05:00 ET
Table 'Juniper' 6-max Seat #1 is the button
Seat 1: {name} ($100 in chips)
Seat 2: Ben ($100 in chips)
{name}: posts small blind $1
Ben: posts big blind $2
*** HOLE CARDS ***
{name}: folds
Uncalled bet ($1) returned to Ben
Ben collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0

"""


def many(count):
    return "".join(stars(number) for number in range(1, count + 1))


def outcomes(readings):
    """Each hand's number, or else why there is no hand."""
    return [r.header.hand if isinstance(r, Hand) else r.cause for r in readings]
