"""What must hold of every legal hand, in every game and under every book."""

from collections import Counter

from attrs import evolve

from ledger import events as ev
from ledger.hand import Hand
from replay import Verdict, audit
from tests.proof.tables import for_all_hands


def paid_in(hand):
    """What each seat pushed forward, counted from the events alone."""
    total, street = Counter(), Counter()
    acted = False
    for event in hand.events:
        if acted and isinstance(event, ev.Dealt | ev.BoardDealt | ev.Discarded):
            street.clear()
        acted |= isinstance(event, ev.Action)
        if isinstance(event, ev.Posted | ev.BroughtIn | ev.Called | ev.Bet | ev.Raised):
            chips = event.to - street[event.seat] if type(event) is ev.Raised else event.amount
            total[event.seat] += chips
            street[event.seat] += 0 if getattr(event, "kind", None) is ev.Post.ANTE else chips
    return total


def paid_out(hand, *kinds):
    total = Counter()
    for event in hand.events:
        if isinstance(event, kinds):
            total[event.seat] += event.amount
    return total


@for_all_hands()
def test_dealt_hands_audit_clean(hand):
    report = audit(hand)
    assert [finding for finding in report.findings if finding.code != "no-pay-table"] == []
    assert report.verdict is Verdict.CLEAN
    assert {player.owed for player in report.players} == {0}


@for_all_hands()
def test_chips_are_conserved(hand):
    if hand.header.betting is None:
        return  # The house makes up the difference.
    staked, received = paid_in(hand), paid_out(hand, ev.Won, ev.BetReturned)
    assert staked.total() == received.total()
    for player in audit(hand).players:
        assert player.correct_net == received[player.seat] - staked[player.seat]


@for_all_hands()
def test_nobody_wins_or_loses_more_than_they_covered(hand):
    staked, header = paid_in(hand), hand.header
    stacks = {event.seat: event.stack for event in hand.events if type(event) is ev.Seated}
    dead = header.ante if header.ante and header.ante == header.big_blind else 0
    for seat, chips in paid_out(hand, ev.Won).items():
        assert chips <= dead + sum(min(theirs, staked[seat]) for theirs in staked.values())
    for seat, chips in (staked + paid_out(hand, ev.Wagered)).items():
        assert chips <= min(stacks[seat], header.maximum or stacks[seat])


def results(hand, names):
    report = audit(hand)
    return (
        [finding.code for finding in report.findings],
        {names[player.name]: player.correct_net for player in report.players},
        [
            (
                pot.amount,
                {names[name] for name in pot.eligible},
                {names[name]: chips for name, chips in pot.awards.items()},
            )
            for pot in report.pots
        ],
    )


def as_themselves(hand):
    return {name: name for name in hand.names.values()}


@for_all_hands()
def test_renaming_players_changes_nothing(hand):
    new = {name: f"{99 - seat} 号 house" for seat, name in hand.names.items()}  # In reverse order.
    renamed = [evolve(e, name=new[e.name]) if type(e) is ev.Seated else e for e in hand.events]
    old = {new: old for old, new in new.items()}
    assert results(Hand(tuple(renamed)), old) == results(hand, as_themselves(hand))


@for_all_hands()
def test_rotating_a_button_games_seats_changes_nothing(hand):
    if hand.header.button is None:
        return

    def moved(seat):
        return (seat + len(hand.events)) % 11 + 1

    header = evolve(hand.header, button=moved(hand.header.button))
    rest = [evolve(e, seat=moved(e.seat)) if hasattr(e, "seat") else e for e in hand.events[1:]]
    names = as_themselves(hand)
    assert results(Hand((header, *rest)), names) == results(hand, names)
