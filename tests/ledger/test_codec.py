import json
from enum import StrEnum
from types import NoneType
from typing import get_args, get_origin, get_type_hints

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.codec import EVENT_TYPES, decode_event, encode_event, event_from_data, multiplied
from ledger.errors import BadRecord
from ledger.events import (
    Bet,
    Called,
    Dealt,
    HandStarted,
    PaidAside,
    Post,
    Posted,
    Ruled,
    Seated,
    Transfer,
    Won,
)
from ledger.strict import check_for

# What version 1 ledgers hold: each tag's keys in order, with the defaults that are left out.
# A later release may add a tag, or a key that has a default, and may change nothing.
WIRE = """
amended by at why successor
bet seat amount all_in=False
bet-returned seat amount
board cards board=1
bought-in seat amount
bring-in seat amount=None all_in=False
burned cards
called seat amount=None all_in=False
cancelled reason=
cashed-out seat amount fee=0
checked seat
comment text
cut-short
dealing-error mishap seat=None cards=() remark=
dealt seat down=() up=()
discarded seat cards
folded seat
hand-started hand=None game options=() betting=None scale=0 currency=None small_bet=None \
big_bet=None small_blind=None big_blind=None button_blind=None ante=None bring_in=None \
min_bet=None maximum=None kill=None chip=None button=None rules=None site=None table=None \
table_size=None dealer=None time=None zone=None tournament=None players_left=None hero=None \
fast_fold=False pooled_antes=False rake_unstated=False uncalled_in_winnings=False
house-money amount
mucked seat cards=()
paid-aside seat amount reason
posted seat kind amount all_in=False
pot-stated amount pot=None after_rake=False
raise-cap-hit derived=None level=None
raised seat to all_in=False completes=False
raked amount kind=rake
ruling by at why codes=() transfers=() forgiven=() number=0
runs-agreed boards pots=()
seated seat name stack=None sitting_out=False
short-all-in derived=None seat to full_to
showdown derived=None seats=()
shown seat cards=()
side-pot derived=None pot amount eligible
stack-counted seat stack
street
taken-back position
unread-line text cause
voided by at why record_only=False
wager-settled seat spot outcome winnings=0
wagered seat spot amount
went-all-in seat
won seat amount pot=None
"""


@pytest.mark.parametrize("line", WIRE.strip().splitlines(), ids=lambda line: line.split()[0])
def test_what_ledgers_already_hold_keeps_its_meaning(line):
    tag, *keys = line.split()
    now = [
        field.name if field.default is attrs.NOTHING else f"{field.name}={field.default}"
        for field in attrs.fields(EVENT_TYPES[tag])
    ]
    assert [key for key in now if key in keys or "=" not in key] == keys


def values(kind, name=""):
    if NoneType in get_args(kind):
        return st.one_of([values(each, name) for each in get_args(kind)])
    if get_origin(kind) is tuple:
        return st.lists(values(get_args(kind)[0], name), max_size=3).map(tuple)
    if attrs.has(kind):
        hints = get_type_hints(kind)
        return st.builds(kind, **{n: values(hints[n], n) for n in attrs.fields_dict(kind)})
    if issubclass(kind, StrEnum):
        return st.sampled_from(kind)
    if name in ("cards", "down", "up"):
        return st.sampled_from(["As", "Td", "??", "Jk"])
    return {int: st.integers(1, 8), str: st.text(), bool: st.booleans(), NoneType: st.none()}[kind]


@settings(max_examples=150, deadline=None)
@given(st.one_of([values(kind) for kind in EVENT_TYPES.values()]))
def test_any_event_reads_back_from_one_line_of_ascii(event):
    text = encode_event(event)
    assert text.isascii() and text.isprintable()
    assert decode_event(text) == event


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (Called(3), '{"type":"called","seat":3}'),
        (Posted(1, Post.ANTE, 5), '{"type":"posted","seat":1,"kind":"ante","amount":5}'),
        (Seated(1, "陈"), r'{"type":"seated","seat":1,"name":"\u9648"}'),
        (PaidAside(1, -5, "x"), '{"type":"paid-aside","seat":1,"amount":-5,"reason":"x"}'),
        (
            Ruled(by="Eve", at="2025", why="", transfers=(Transfer(-1, 2, 7),)),
            '{"type":"ruling","by":"Eve","at":"2025","why":"",'
            '"transfers":[{"payer":-1,"payee":2,"amount":7}]}',
        ),
    ],
)
def test_the_text_is_keyed_and_leaves_defaults_out(event, text):
    assert encode_event(event) == text
    assert decode_event(text) == event


@pytest.mark.parametrize("amount", [2.5, 2.0, "2", True, None, -1, 10**17 + 1, [2], float("nan")])
def test_an_amount_is_never_coerced(amount):
    with pytest.raises(BadRecord, match="in the 'bet' event, 'amount' must be a whole number"):
        decode_event(json.dumps({"type": "bet", "seat": 1, "amount": amount}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"type":"bet","seat":1,"amout":2}', "\"amout\" is unknown; did you mean 'amount'"),
        ('{"type":"bet","seat":1}', "'amount' is missing"),
        ('{"type":"bet","seat":1,"amount":2,"amount":3}', "given twice"),
        ('{"type":"bet","seat":1,"amount":2,"all_in":1}', "true or false"),
        ('{"type":"folded","seat":-2}', "'seat' must be"),
        ('{"type":"street","seat":1}', "it takes none"),
        ('{"type":"fold","seat":1}', "did you mean 'folded'"),
        ('{"type":"board","cards":["Kx"]}', 'not "Kx"'),
        ('{"type":"board","cards":"Ks"}', "must be a list"),
        ('{"type":"board","cards":[["Ks"]]}', "not a list"),
        ('{"type":"posted","seat":1,"kind":"blind","amount":1}', "one of ante, small-blind"),
        ('{"type":"hand-started","game":"holdem","scale":9}', "from 0 to 8"),
        ('{"type":"hand-started","game":"holdem","hand":7}', "must be text"),
        ('{"type":"showdown","derived":true}', "must be an object with book, engine"),
        ('{"type":"showdown","derived":{"book":"a","engine":"b","x":1}}', '"x" is unknown'),
        (r'{"type":"comment","text":"\ud800"}', "valid Unicode"),
        ('{"type":["bet"]}', "needs its tag"),
        ("[]", "must be a JSON object"),
        ('{"type":', "not JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "too long a number", id="long"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadRecord) as refusal:
        decode_event(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "event",
    [Bet(1, -1), Dealt(1, ("Zz",)), Seated(1, "\udc80"), HandStarted(game="holdem", scale=99)],
)
def test_nothing_is_written_that_could_not_be_read(event):
    with pytest.raises(BadRecord):
        encode_event(event)


def test_a_message_holds_no_terminal_escape():
    with pytest.raises(BadRecord) as refusal:
        event_from_data({"type": "folded", "seat": 1, "\x1b[2J": 1})
    assert "\x1b" not in str(refusal.value)


def test_a_finer_scale_multiplies_the_amounts_and_no_other_number():
    assert multiplied(Won(3, 25, pot=1), 10) == Won(3, 250, pot=1)
    assert multiplied(PaidAside(3, -5, "fee"), 10) == PaidAside(3, -50, "fee")


def test_a_number_field_must_say_what_it_may_hold():
    with pytest.raises(TypeError, match="'tip' needs a type"):
        check_for("tip", int, None)
