"""The turning points that are derived when a hand is stored."""

from attrs import evolve

from ledger.events import Called, RaiseCapHit, Raised, ShortAllIn, Showdown, SidePotFormed
from ledger.hand import Hand
from replay import audit
from replay.judging.auditor import open_hand
from replay.judging.milestones import with_milestones
from tests.replay.harness import checks, flop, limit, read


def stored(sheet):
    return with_milestones(open_hand(read(sheet)).run())


def derived(sheet):
    """Each milestone, after the event that it follows."""
    events = stored(sheet).events
    return [
        (events[at - 1], evolve(event, derived=None))
        for at, event in enumerate(events)
        if getattr(event, "derived", None)
    ]


ALL_IN = flop(100, 15, 100) + "Ana bets 10; Ben raises to 13; Chen raises to 30; Ana calls 20\n"
ALL_IN += "board 2h; Ana bets 5; Chen calls 5; board 9d\n" + checks("Ana", "Chen")


def test_each_milestone_follows_its_cause():
    short, side_pot, showdown = derived(ALL_IN)
    assert short == (Raised(2, 13), ShortAllIn(2, to=13, full_to=20))
    assert side_pot == (Called(1, 20), SidePotFormed(1, 2 * (30 - 13), (1, 3)))
    assert showdown[1] == Showdown((1, 2, 3))


def test_a_cap_that_the_record_announces_is_not_derived_again():
    sheet = flop(99, 99, 99, **limit(4), rules="cardroom")
    sheet += "Ana bets 4; Ben raises to 8; Chen raises to 12; Ana raises to 16\n"
    assert derived(sheet) == [(Raised(1, 16), RaiseCapHit(16))]
    assert derived(sheet + "betting capped") == []


def test_stored_milestones_name_their_book_and_are_never_trusted():
    hand = stored(ALL_IN)
    mark = next(event.derived for event in hand.events if type(event) is Showdown)
    assert mark.book == "wsop-live"
    forged = Hand((*hand.events, RaiseCapHit(1, derived=mark)), hand.lines, hand.source)
    assert audit(forged).players == audit(read(ALL_IN)).players
    assert with_milestones(open_hand(forged).run()).events == hand.events
