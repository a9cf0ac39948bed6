import pytest

from ledger.errors import BadRecord
from ledger.events import Betting
from ledger.formats.builder import Builder
from ledger.formats.sites.shared.headers import name_game, set_time
from ledger.hand import Source
from tests.ledger.formats.samples import read, sample


@pytest.mark.parametrize(
    ("words", "game", "betting"),
    [
        ("HOLD'EM NO LIMIT", "holdem", Betting.NO_LIMIT),
        ("NLH", "holdem", Betting.NO_LIMIT),
        ("Hold'em Pot Limit Pre-Flop, No Limit Post-Flop", "holdem", Betting.POT_LIMIT_PREFLOP),
        ("6+ Hold'em No Limit", "short-deck", Betting.NO_LIMIT),
        ("Omaha (NL postflop)", "omaha", Betting.POT_LIMIT_PREFLOP),
        ("PLO 4", "omaha", Betting.POT_LIMIT),
        ("PLO-5", "five-card-omaha", Betting.POT_LIMIT),
        ("PL 6 Card Omaha Hi", "six-card-omaha", Betting.POT_LIMIT),
        ("FL Omaha H/L", "omaha-hi-lo", Betting.LIMIT),
        ("5 Card Omaha Hi/Lo pot limit", "five-card-omaha-hi-lo", Betting.POT_LIMIT),
        ("Courchevel Hi/Lo Pot Limit", "courchevel-hi-lo", Betting.POT_LIMIT),
        ("7stud fixed limit", "seven-card-stud", Betting.LIMIT),
        ("Limit Stud H/L", "stud-hi-lo", Betting.LIMIT),
        ("Limit 5 Card Stud", "five-card-stud", Betting.LIMIT),
        ("Single Draw 2-7 Lowball No Limit", "2-7-single-draw", Betting.NO_LIMIT),
        ("Limit A-5 Triple Draw", "a-5-triple-draw", Betting.LIMIT),
    ],
)
def test_each_sites_words_for_a_game(words, game, betting):
    assert name_game(words) == (game, betting)


@pytest.mark.parametrize("words", ["NL Irish", "Double Hold'em No Limit", "Limit 2-7 Razz"])
def test_a_game_is_not_mistaken_for_one_whose_name_it_contains(words):
    with pytest.raises(BadRecord, match="not a game that floorcall knows"):
        name_game(words)


@pytest.mark.parametrize(
    ("text", "time", "zone"),
    [
        ("2024/03/09 9:05:10 CET [2024/03/09 3:05:10 ET]", "2024-03-09T09:05:10", "CET"),
        ("2007/11/11 - 13:27:23 (ET)", "2007-11-11T13:27:23", "ET"),
        ("15:13 ET - Wed, July 21, 2010", "2010-07-21T15:13", "ET"),
        ("2025/02/01 10:09:35", "2025-02-01T10:09:35", None),
        ("2025/02/31 10:09:35 UTC", None, None),
    ],
)
def test_a_time_keeps_its_zone_and_none_is_invented(text, time, zone):
    hand = Builder(Source("sample", None), 0)
    set_time(hand, text)
    assert (hand.header.get("time"), hand.header.get("zone")) == (time, zone)


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("888/cash.txt", " Blinds "),
        ("coinpoker/cash.txt", "Hand #"),
        ("coinpoker/cash.txt", "Table '"),
        ("fulltilt/cash.txt", "Game #"),
        ("ggpoker/cash.txt", "Hand #"),
        ("ignition/cash.txt", "Hand #"),
        ("partypoker/classic.txt", "Hold'em"),
        ("pokerstars/cash.txt", "Hand #"),
        ("pokerstars/cash.txt", "Table '"),
        ("winamax/cash.txt", "HandId"),
        ("winamax/cash.txt", "Table: "),
        ("wpn/cash.txt", "Hand #"),
    ],
)
def test_a_new_part_in_a_header_costs_nothing(path, line):
    text = sample(path)
    [old] = [each for each in text.splitlines() if line in each][:1]
    assert read(text, (old, f"{old} - Season 4")).events == read(text).events
