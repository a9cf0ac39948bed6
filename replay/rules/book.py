"""A rule book: the settings on which rooms disagree, and where each rule is written.

Every setting's description is its entry in the manual and in `floorcall rules`.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Final, Literal, get_args

from attrs import field, fields_dict, frozen

_NO_LIMIT: Final = 99


def _setting(default: Any, summary: str) -> Any:
    return field(default=default, metadata={"summary": summary})


@frozen(kw_only=True)
class RakeAtStakes:
    """What differs from the rest of the schedule at some stakes."""

    percent: Decimal | None = None
    cap: Decimal | None = None
    cap_by_players: Mapping[str, Decimal] = field(factory=dict)


@frozen(kw_only=True)
class RakeSchedule:
    """Amounts are in the table's own unit, as a player would say them."""

    percent: Decimal
    cap: Decimal | None = None
    cap_by_players: Mapping[str, Decimal] = field(factory=dict)  # From that many dealt in, up.
    rounding: Literal["half-even", "half-up", "down", "up"] = "half-even"
    unit: Decimal | None = None
    no_flop_no_drop: bool = False
    by_big_blind: Mapping[str, RakeAtStakes] = field(factory=dict)  # From that big blind, up.
    surcharge: Decimal | None = None  # The percent of the rake that some winners pay on top of it.


@frozen(kw_only=True)
class KillGame:
    size: Literal["full", "half"] = "full"
    # With none, a scoop earns a kill in a split game, and two pots in a row in any other.
    earned_by: Literal["two-in-a-row", "scoop"] | None = None
    threshold: Decimal | None = None  # The least pot that earns it, in the table's own unit.
    killer_acts: Literal["in-turn", "last"] = "in-turn"


@frozen(kw_only=True, eq=False)
class Book:
    name: str
    title: str
    citations: Mapping[str, str] = field(factory=dict)  # By setting, or by finding code.

    tournament: bool = _setting(False, "Every hand is a tournament hand, so no pot is raked")
    online: bool = _setting(
        False, "It is a site's: software deals, and only the settings that it cites were observed"
    )

    raise_cap: int = _setting(4, "Raises allowed after the bet, in fixed limit")
    two_round_raise_cap: int | None = _setting(
        None, "The same in games of two rounds, if it differs"
    )
    heads_up: Literal["round-start", "before-cap", "event-final-two", "never"] = _setting(
        "round-start", "When two players may raise past the cap"
    )
    limit_reopens: Literal["half", "full", "any"] = _setting(
        "half", "How much of a fixed bet an all-in must add to reopen the betting"
    )
    after_short_all_in: Literal["from-all-in", "grid", "either"] = _setting(
        "from-all-in", "Whether the next fixed raise adds to an all-in, or goes to the next step"
    )
    no_limit_reopens: Literal["full", "any"] = _setting(
        "full", "How much of a raise all-ins must add up to, to reopen the betting"
    )
    min_raise: Literal["last-raise", "big-blind"] = _setting(
        "last-raise", "The least that a no-limit or pot-limit raise must add"
    )
    open_pair: bool = _setting(
        True, "A pair on fourth street allows the big bet in seven-card stud"
    )
    equal_showing: Literal["first-seat", "suit", "suit-in-stud-high", "any"] = _setting(
        "first-seat", "Which of two equal hands showing opens"
    )
    all_in_bring_in: Literal["next-seat", "next-card"] = _setting(
        "next-seat", "Who starts when the bring-in's owner is all-in for the ante"
    )
    pot_limit_blinds: Literal["in-full", "small-as-big"] = _setting(
        "in-full", "How the blinds count in the pot before the flop"
    )
    pot_limit_antes: bool = _setting(True, "Antes count in the pot before the flop")
    pot_limit_rounding: Decimal | None = _setting(None, "The pot is rounded up to this unit")
    early_folds: Literal["never", "fast-fold-tables", "always"] = _setting(
        "never", "Where a player may fold before their turn"
    )
    undercalls: Literal["opener-or-heads-up", "always"] = _setting(
        "opener-or-heads-up", "When a player who puts in too little must make the full call"
    )
    announced_raise: Literal["one-motion", "any-motions"] = _setting(
        "one-motion", 'How the chips may follow "raise" with no amount'
    )
    one_chip: Literal["call"] = _setting("call", "What one oversized chip is, with nothing said")
    several_chips: Literal["call-if-all-needed"] = _setting(
        "call-if-all-needed", "What several chips are, with nothing said"
    )
    pot_in_no_limit: Literal["minimum"] = _setting(
        "minimum", 'What "pot" binds a player to, where there is no pot limit'
    )
    skipped_player: Literal["substantial-action", "two-players"] = _setting(
        "substantial-action", "After how much action a skipped player may lose the right to act"
    )
    substantial_action: Literal["two-or-three", "two-in-stud"] = _setting(
        "two-or-three", "How many actions make it too late for a misdeal"
    )

    blind_positions: Literal["checked", "as-recorded"] = _setting(
        "checked", "Whether each blind must come from the seat that the button implies"
    )
    post_sizes: Literal["checked", "as-recorded"] = _setting(
        "checked", "Whether each ante and blind must be the size that the header gives"
    )
    dead_small_blind: Literal["empty-seat", "any-seat"] = _setting(
        "empty-seat", "Whether the small blind may go unposted where somebody is dealt in"
    )
    late_small_blind: Literal["dead", "live", "as-called"] = _setting(
        "dead", "Whether a lone small blind that is posted out of position counts towards a call"
    )
    short_big_blind: Literal["call-in-full", "either"] = _setting(
        "call-in-full", "What a call costs when the big blind is all-in for less"
    )
    entry_blind: Literal["big-blind", "either-blind"] = _setting(
        "big-blind", "What a player may post, live, to be dealt in"
    )
    straddles: Literal["none", "under-the-gun", "or-button", "any"] = _setting(
        "or-button", "Who may straddle in no limit and pot limit; `any` allows any size too"
    )
    limit_straddles: Literal["none", "under-the-gun", "any"] = _setting(
        "under-the-gun", "Who may straddle in fixed limit"
    )
    re_straddles: Literal["in-line", "one-from-any-seat"] = _setting(
        "in-line", "Who may straddle again in no limit and pot limit, and how often"
    )
    third_blind: bool = _setting(
        False, "5-5-10 and pot-limit 1-2-5 have three blinds, and 1 and 2 count as 5 each"
    )
    raise_over_straddle: Literal["straddle", "big-blind"] = _setting(
        "straddle", "The least that the first raise must add to a straddle"
    )
    kills: bool = _setting(True, "Kill pots may be played")
    kill: KillGame | None = _setting(None, "The room's kill game, which every limit table plays")
    button: Literal["dead", "moving", "either"] = _setting("dead", "How the button moves on")
    big_blind_ante: Literal["blind-first", "ante-first", "as-recorded"] = _setting(
        "blind-first", "Which a short stack pays first"
    )
    short_deck_antes_count: bool = _setting(False, "Antes count towards a button blind's bet")
    short_deck_order: Literal["as-stated", "either"] = _setting(
        "as-stated", "Whether the record can be trusted on trips against a straight"
    )
    buy_in: Literal["ten-small-bets", "ten-big-bets", "any"] = _setting(
        "ten-small-bets", "The least buy-in in fixed limit"
    )
    rebuys: Literal["possible", "none"] = _setting(
        "possible", "Whether a tournament may have rebuys or add-ons that its record does not show"
    )
    short_buys: bool = _setting(False, "A player who has bought in full may make one short buy")

    odd_chip: Literal["left-of-button", "any"] = _setting(
        "left-of-button", "Who takes the odd chip in button games"
    )
    stud_odd_chip: Literal["highest-played", "highest-held", "first-seat", "any"] = _setting(
        "highest-played", "Which card takes the odd chip between high stud hands"
    )
    stud_low_odd_chip: Literal["highest-played", "lowest-held", "first-seat", "any"] = _setting(
        "highest-played", "Which card takes the odd chip between low stud hands"
    )
    identical_hi_lo: Literal["evenly", "half-by-half", "either"] = _setting(
        "evenly", "How a pot is split when the same players tie both ways"
    )
    chip: Decimal | None = _setting(None, "The smallest chip, where the record states none")
    suit_order: str | None = _setting(None, 'The suits from best to worst, as in "shdc"')
    exact_returns: bool = _setting(
        True, "An uncalled bet must be returned as such, even to the pot's winner"
    )
    mucked_hands_play: bool = _setting(
        False, "A hand that the log calls mucked, but gives the cards of, may still win"
    )
    all_in_hands_shown: Literal["always", "in-tournaments", "to-win"] = _setting(
        "to-win", "When all-in hands must be turned up"
    )
    most_runs: int = _setting(3, "How many boards a cash pot may be run")
    joker: Literal["scrap", "dead-hand"] = _setting(
        "scrap", "Whether a stray joker only counts for nothing, or kills a hand that is played"
    )
    exposed_stud_card: Literal["becomes-upcard", "misdeal"] = _setting(
        "becomes-upcard", "The remedy for a down card that the dealer exposes in stud"
    )
    exposed_last_card: Literal["replaced", "kept"] = _setting(
        "replaced", "The remedy for an exposed seventh-street card"
    )
    rake: RakeSchedule | None = _setting(None, "The room's rake, which is then checked exactly")
    uneven_rake: Decimal | None = _setting(
        None,
        "By what percent tied winners' shares may differ, where each is raked at their own rate",
    )
    unmarked_cash_outs: bool = _setting(
        False, "The log gives an all-in player's cash-out as a plain, smaller win"
    )
    converted: bool = _setting(
        False, "Converters write its logs, so two of one hand may differ with nobody at fault"
    )
    loose_header: bool = _setting(
        False, "A tournament's header may give another level's stakes, or a short stack's ante"
    )
    blinds_without_chips: bool = _setting(
        False, "A player who is all-in for the ante still gets a blind's line in the log"
    )
    raises_count_dead_post: bool = _setting(
        False, "The total of a raise may count the player's dead post, as the stated pot then shows"
    )
    unwritten_blinds: bool = _setting(
        False, "A tournament's log may leave out the posting of both blinds"
    )
    unstated_fees: Mapping[str, Decimal] = field(
        factory=dict,
        metadata={"summary": "A fee that the log leaves out, by a word in the table's name"},
    )
    uncollected_fee: str | None = _setting(
        None, 'A charge, such as "tax", that the log may list although the pot did not pay it'
    )
    calls_as_raises: bool = _setting(
        False, "The log may word the call of an all-in as a raise to the same amount"
    )
    pay_tables: Mapping[str, Mapping[str, Decimal]] = field(
        factory=dict, metadata={"summary": "What each side bet against the house pays, to one"}
    )


def other_values(book: Book, setting: str) -> list[Any]:
    """What another room might have for a setting. Any limit may be far higher."""
    kind, own = fields_dict(Book)[setting].type, getattr(book, setting)
    if isinstance(own, bool):
        return [not own]
    if isinstance(own, int):
        return [_NO_LIMIT]
    return [each for each in get_args(kind) if isinstance(each, str) and each != own]
