from ledger.anonymize import Anonymizer
from ledger.events import (
    Cancelled,
    Commented,
    Folded,
    HandStarted,
    LineUnread,
    PaidAside,
    Raked,
    Ruled,
    Seated,
    Transfer,
)
from ledger.hand import Hand, Source


def hand(number, names, *events):
    header = HandStarted(
        hand=number, game="holdem", table="Juniper", dealer="Dana", tournament="9912"
    )
    seated = (Seated(seat, name, 100) for seat, name in enumerate(names, 1))
    return Hand((header, *seated, *events), source=Source("Ana.txt", "sheet", 1, "Ana folds"))


def test_aliases_hold_across_hands():
    anonymize = Anonymizer()
    first = anonymize(hand("5501", ["Ana", "Ben"]))
    second = anonymize(hand("5502", ["Player1", "Ana"]))
    again = anonymize(hand("5501", ["Ben", "Ana"]))
    assert first.names == {1: "Player1", 2: "Player2"}
    assert second.names == {1: "Player3", 2: "Player1"}
    assert [h.header.hand for h in (first, second, again)] == ["1", "2", "1"]
    assert {h.header.table for h in (first, second, again)} == {"Table1"}


def test_no_name_is_left_anywhere():
    ruling = Ruled(by="Chen", at="2024-03-09T21:05:00", why="Ben was short")
    remarks = (Commented("ANA waves to Eve"), LineUnread("Ben: hmm", "'Ben' again"))
    original = hand("5501", ["Ana", "Ben"], *remarks, Cancelled("Dana misdealt"), ruling)
    everything = repr(Anonymizer()(original)).lower()
    secrets = ["ana", "ben", "chen", "eve ", "eve'", "juniper", "5501", "9912"]
    assert [secret for secret in secrets if secret in everything] == []


def test_the_play_is_untouched():
    ruling = Ruled(by="Chen", at="2024-03-09T21:05:00", why="", transfers=(Transfer(1, 2, 5),))
    *_, seated, folded, ruled = Anonymizer()(hand("1", ["Ana", "Ben"], Folded(1), ruling)).events
    assert (seated.stack, folded, ruled.transfers) == (100, Folded(1), ruling.transfers)


def test_a_payments_reason_is_kept_only_if_it_is_a_usual_word():
    paid = PaidAside(1, 5, "Ben's birthday"), Raked(1, "Dana's taxi"), Raked(2), Raked(1, "jackpot")
    *_, gift, taxi, rake, jackpot = Anonymizer()(hand("1", ["Ana", "Ben"], *paid)).events
    assert (gift, taxi) == (PaidAside(1, 5, "(withheld)"), Raked(1, "(withheld)"))
    assert (rake, jackpot) == paid[2:]
