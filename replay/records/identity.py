"""Whether two records are of one hand. A shared number alone never proves it."""

from decimal import Decimal

from ledger.cards import known
from replay.records.conflicts import counterparts, differences
from replay.records.numbering import same_moment
from replay.records.record import Record
from replay.records.traces import is_distinctive

_A_DEAL = 5  # Cards that would fall alike by chance less than once in two million hands.
_A_WHOLE_DEAL = 8


def one_hand(one: Record, other: Record) -> bool:
    a, b = one.header, other.header
    if _differ(a.site, b.site):
        return False
    numbers = [(record.stamp.series, record.stamp.ordinal) for record in (one, other)]
    if numbers[0] == numbers[1] and one.stamp.is_serial and (a.site or b.site):
        return _bears_out_serial(one, other)
    if _differ(a.table, b.table) or _differ(a.tournament, b.tournament):
        return False
    moment = same_moment(a, b)
    if moment is False or a.game != b.game:
        return False
    names = _names(one) == _names(other)
    if numbers[0] != numbers[1]:
        # Each format numbers hands in its own way, but within one they are different hands.
        converted = one.hand.source.format != other.hand.source.format or None in (a.hand, b.hand)
        return converted and names and _cards(one, other)[0] >= _A_WHOLE_DEAL
    # One record may stop before everybody has acted, so the seats do as well as the play.
    is_same_table = names or one.hand.names == other.hand.names
    if a.hand and moment and (is_same_table or (a.table and _stacks(one) == _stacks(other))):
        return True
    if not a.hand and _are_separate_entries(one, other):
        return False
    return names and (_dealt_alike(one, other, _A_DEAL) or _is_a_copy(one, other))


def _bears_out_serial(one: Record, other: Record) -> bool:
    """A site uses a number once, but files are also made by hand, so ask for more."""
    a, b = one.header, other.header
    telling = [_stacks(one) == _stacks(other), _dealt_alike(one, other, 2)]
    others = [_names(one) == _names(other), a.table and a.table == b.table, same_moment(a, b)]
    return sum(map(bool, telling + others)) >= (2 if any(telling) else 3)


def _are_separate_entries(one: Record, other: Record) -> bool:
    """With no number, a file that lists two like hands is taken to mean two."""
    a, b = one.hand.source, other.hand.source
    return a.name == b.name and (a.line != b.line or not a.name)


def _is_a_copy(one: Record, other: Record) -> bool:
    """With few cards to go by: the same long run of play, in all but one line."""
    stacks = sum(a != b for a, b in zip(_stacks(one), _stacks(other), strict=True))
    if _cards(one, other)[1] or stacks > 1 or _shape(one) != _shape(other):
        return False
    found = differences(one, other)
    a, b = one.hand.source, other.hand.source
    if a.name and (a.name, a.line) == (b.name, b.line) and len(found) == 1:
        return True
    return is_distinctive(one.table) and len(found) <= 1


def _dealt_alike(one: Record, other: Record, least: int) -> bool:
    alike, unlike = _cards(one, other)
    return alike >= least and alike > 2 * unlike


def _cards(one: Record, other: Record) -> tuple[int, int]:
    """Of the cards that both records give, how many are the same and how many are not."""
    holdings = [(a.cards, b.cards) for a, b in counterparts(one, other)]
    alike = unlike = 0
    for ours, theirs in (*holdings, (one.table.deal.board, other.table.deal.board)):
        ours_known, theirs_known = set(known(ours)), set(known(theirs))
        shared = len(ours_known & theirs_known)
        alike += shared
        unlike += min(len(ours_known), len(theirs_known)) - shared
    return alike, unlike


def _names(record: Record) -> list[str]:
    """In the order of play, since duplicate poker deals the same cards with the seats swapped."""
    return [player.name for player in record.players]


def _stacks(record: Record) -> list[Decimal | None]:
    return [record.stack_of(player) for player in record.players]


def _shape(record: Record) -> list[tuple[str, bool]]:
    return [(record.table.name(move.seat), move.paid_in is None) for move in record.moves]


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)
