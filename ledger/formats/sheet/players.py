"""What may follow a player's name: the table of verbs, each with what reads the rest."""

from collections.abc import Callable

from attrs import evolve

from ledger import events as ev
from ledger.events import Around, Event, Measure, Move, Outcome, Post, Seat, Share
from ledger.formats.sheet import holdings, payouts, wagers
from ledger.formats.sheet.between import BETWEEN_VERBS, MONEY_VERBS, adds_on, leaves, once_over
from ledger.formats.sheet.cards import cards_in, some_cards
from ledger.formats.sheet.declarations import pushes_out, says
from ledger.formats.sheet.draft import Verb
from ledger.formats.sheet.lexing import Key
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.wagers import ALL_IN_WORDS
from ledger.formats.sheet.words import Words


def _plain(kind: Callable[[Seat], Event]) -> Verb:
    return lambda words, draft, seat: kind(seat)


def _of_amount(kind: Callable[[Seat, int], Event]) -> Verb:
    return lambda words, draft, seat: kind(seat, draft.amount(words))


# To add a way of saying something, add it to its row. The first of each is the one to suggest.
_OF_POKER: dict[str, Verb] = {
    "folds|fold|folded|弃牌|盖牌|不跟|放弃|弃|不要|扔牌|丢牌": holdings.folds,
    "checks|check|checked|checks option|checks his option|checks her option|checks the option"
    "|checks their option|过牌|让牌|过": _plain(ev.Checked),
    "calls|call|called|flats|flat calls|cold calls|overcalls|smooth calls|跟注|跟|跟上|跟进|跟牌"
    "|平跟|defends|defended|defends the big blind|makes the call|sees it|comes along|stays in"
    "|peels|flat-calls|跟了|也跟|跟到底": wagers.calls,
    "bets|bet|bets out|c-bets|cbets|overbets|下注|押注|押|打": wagers.bets,
    "raises|raise|raised|re-raises|reraises|re-raise|reraise|re-raised|reraised"
    "|加注|加|再加注|反加|反加注": wagers.raises,
    "completes|complete|completed|completes it|补齐|补盲": wagers.completes,
    ALL_IN_WORDS: wagers.goes_all_in,
    "shows hand|show hand|showhand|showed hand|shows his hand|shows her hand"
    "|show hands": holdings.shows_hand,
    "antes|ante|anted|bets ante|底注|前注": wagers.posting(Post.ANTE),
    "posts|post|posted": wagers.posts,
    "下": wagers.puts_down,
    "straddles|straddle|straddled|抓头|抓": wagers.posting(Post.STRADDLE),
    "brings in|bring in|brought in|brings in for|brings it in|brings it in for|brought it in"
    "|posts the bring-in": (wagers.of_any_amount(ev.BroughtIn)),
    "shows|show|showed|tables|tabled|turns over|turns up|reveals|flips|flips over|亮牌|开牌|亮出|亮"
    "|摊牌|秀牌|亮底牌|亮出底牌|开底牌|翻底牌|翻开底牌|翻开|翻出|turned over|turned up|flipped"
    "|flipped over|flips up|rolls over|revealed|opens up": holdings.shows,
    "mucks|muck|mucked|mucks hand|mucks his hand|mucks her hand|mucks his cards|mucks her cards"
    "|does not show|doesn't show|hand is mucked|埋牌": lambda words, _, seat: ev.Mucked(
        seat, cards_in(words)
    ),
    "discards|discard|discarded": lambda words, _, seat: ev.Discarded(seat, some_cards(words)),
    "draws|draw|drew|换牌": holdings.draws,
    "stands pat|stand pat|stood pat|pats|不换": _plain(lambda seat: ev.Discarded(seat, ())),
    "is dealt|was dealt": holdings.dealt,
    "takes back|take back|took back|gets back|pulls back|pulled back|withdraws|退回|收回|拿回"
    "|撤回": payouts.takes_back,
    "wins|win|won|collects|collected|is awarded|is pushed|赢走|赢|赢得|赢下|获胜|胜|胜出|获得|拿下"
    "|收池": payouts.wins,
    "wagers|wager|wagered": wagers.wagers,
    "pushes|push|pushed": payouts.settling(Outcome.PUSH),
    "loses|lose|lost|输": payouts.settling(Outcome.LOSE),
    **MONEY_VERBS,
    "receives|received|is paid": payouts.aside(1),
    "ends with|finishes with": _of_amount(ev.StackCounted),
    "is short all-in|short all in": wagers.short_all_in,
}


# Prose has these too, so they are no sign that some text is a hand.
_OF_TALK: dict[str, Verb] = {
    "limps|limp|limped|limps in|limp in|溜入": wagers.limps,
    "makes it|made it|make it|bumps it to|加到|打到": wagers.makes_it,
    "opens|opened|open-raises|3-bets|3bets|4-bets|4bets|5-bets|three-bets|four-bets|squeezes"
    "|开池": wagers.opens,
    "check-raises|check-raised|check-raise|checkraises|过牌加注": wagers.having_checked(
        wagers.raises
    ),
    "check-calls|check-called": wagers.having_checked(wagers.calls),
    "check-folds|check-folded": wagers.having_checked(holdings.folds),
    "leads|donk-bets|leads out|led out|led|fires|fired|barrels|donks|donk bets"
    "|continuation bets": wagers.bets,
    "gives up|gave up|lays it down|lets it go|drops|drops out|gets out"
    "|throws it away": holdings.folds,
    "is already all-in|was already all-in": wagers.is_already_all_in,
    "passes|pass|passed": _plain(lambda seat: ev.Moved(seat, Move.PASS)),
    "has not acted|hasn't acted|hasnt acted|had not acted|hadn't acted|has not acted yet"
    "|hasn't acted yet|hasnt acted yet|has not yet acted|have not acted|haven't acted"
    "|haven't acted yet|has yet to act|is yet to act|still to act|is still to act|still has to act"
    "|is skipped|was skipped|gets skipped|还没说话|还没有说话|还没行动|还没有行动|还未行动|尚未行动"
    "|还没表态|被跳过": _plain(ev.YetToAct),
    "knocks|taps the table|raps the table": _plain(ev.Checked),
    "再加": lambda words, draft, seat: ev.Measured(seat, Measure.RAISE_BY, draft.amount(words)),
    "pots|pots it|potted|re-pots|repots|满池": wagers.moves(Move.POT),
    "min-raises|minraises|min-bets|minbets|最小加注": wagers.moves(Move.MINIMUM),
    "caps|caps it|caps the betting|capped it|封顶": wagers.moves(Move.RAISE),
    "says|said|announces|announced|declares|declared|说|喊|宣布|声明|口头|口头宣布": says,
    "puts in|put in|puts out|put out|puts|pushes out|pushed out|pushes in|pushes forward|throws in"
    "|threw in|throws out|throws|tosses in|tosses out|tosses|tossed in|slides out|slides in"
    "|drops in|goes back for|放入|放进|放|推出|推|扔出|扔|丢出|投入": pushes_out,
    "adds|added|补": once_over(adds_on, pushes_out),
    "不玩|不打|不来": once_over(leaves, holdings.folds),
    "string bets|string raises": pushes_out,
    "ante pushes": _plain(lambda seat: ev.WagerSettled(seat, ev.Spot.ANTE, Outcome.PUSH)),
    "acts out of turn|acted out of turn": _plain(ev.JumpedIn),
    "has|have|hand|cards|hand is|cards are|had|holds|held|is holding|手牌|手牌是|底牌|底牌是"
    "|的底牌是|的手牌是|的牌是|的牌|的手牌|的底牌|持有|持|拿着|拿|的五张牌|五张牌"
    "|有": holdings.holds,
    "hand is dead|hand is killed|hand is ruled dead|hand is declared dead|hand was killed"
    "|has a dead hand|is dead|is ruled dead|的牌作废|手牌作废|的手牌作废|死牌|判死牌|被判死牌"
    "|的牌是死牌|的牌死了": _plain(ev.HandKilled),
    "gets|got|takes|took|catches|得到|拿到": payouts.takes,
    "scoops|scooped|通吃": lambda words, draft, seat: evolve(
        payouts.award_in(words, draft, (seat,)), share=Share.EVERY_POT
    ),
    "split|splits|chop|chops|chopped|share|shares|tie|ties|平分|平局|打平|分池": payouts.splits,
}


VERBS: Vocabulary[Verb] = Vocabulary(_OF_POKER | _OF_TALK | BETWEEN_VERBS)


_TELLING = Vocabulary(_OF_POKER)


def is_telling_verb(phrase: Key | None) -> bool:
    return phrase in _TELLING.meanings


CROWD = Vocabulary(
    {
        "everyone|everybody|all|both|everyone else|everybody else|the rest|rest|the others|others"
        "|all others|all the others|both players|all players|all three|all four|they|the table"
        "|大家|所有人|其他人|其余人|其余|其他玩家|全部|全员|两人|双方|三人|都"
        "|二人|两家|三家|两位|他们|每人|各家": True
    }
)


_AROUND = Vocabulary(
    {
        "fold|folds|folded|弃牌|弃|不跟|盖牌": Around.FOLD,
        "check|checks|checked|过牌|过|让牌": Around.CHECK,
        "call|calls|called|limp|limps|跟注|跟": Around.CALL,
        "check down|checks down|check it down|checks it down|checked down"
        "|过牌到底": Around.CHECK_DOWN,
        ALL_IN_WORDS: Around.ALL_IN,
        "show|shows|showed|show down|开牌|亮牌|摊牌": Around.SHOW,
    }
)


def all_of_them(words: Words) -> Event | None:
    """What follows `everyone`, if that is all."""
    if not _AROUND.phrase_at(words.keys, words.at):
        words.skip("all|both|都|全|全部|也")
    did = words.take(_AROUND)
    words.skip("了|around|too")
    return ev.WentAround(did) if did and not words.left else None
