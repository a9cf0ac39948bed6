"""The words of a hand history that say nothing about anybody's cards.

No rank, suit or name of a hand belongs here, nor any word that introduces chat or a comment.
"""

from typing import Final

_PLAY = """
    a action actions add added adds after all allin amount and ante antes anted at auto back balance
    before bet bets betting big blind blinds board boards bomb bounty bring brings bringin burn
    burns button buy buyin buys by call called calls cap capped caps card cards cash cashed cashes
    cashout check checked checks chip chips choose chooses collected collects completes dead deal
    dealer dealing dealt did didn't discard discards does doesn't down draw draws drop dropped each
    ending ends entry ev event everyone fee fifth first flop fold folded folds for fourth from goes
    hand hands has hole house in is it jackpot kill left lose loses lost main missed missing muck
    mucked mucks net next no not of on once or out paid pat pays player players pocket post posted
    posts pot pots pre preflop push pushes raise raised raises rake raked received result return
    returned risk river round rounds run seat seats second seventh show showdown showed shown shows
    side sit sits sitting sixth small splash spot stack stacks stand stands started starting starts
    straddle straddles street summary take takes the third timeout times to total turn twice
    uncalled up wager wagered wagers was win winnings wins with won your
    an bank bingo changed ended enter fortune go his joined jp leave portion prize seconds tax
    undo waits
    acts around another blinds both chop everybody everything half her killed limp limps makes
    more nothing puts raising said says shove shoves silently split splits their then
"""
_SETTING = """
    bb book buyin cashgame currency date day event fixed game games hero hi hilo history hold'em
    holdem horse id info level limit lo max maximum me min mode money month mtt name nl nlh number
    omaha options pl plo poker precision razz real rules sb scale site size sng stakes stud table
    lhe nlhe plo8
    tbl texas time tournament tourney turbo type usdt utg year zone
    usd eur gbp cad aud cny hkd inr utc gmt cet cest et est edt pt pst pdt msk
    i ii iii iv v vi vii viii ix x xi xii
    monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep oct nov dec
    pokerstars ggpoker coinpoker winamax partypoker 888poker ignition bovada bodog tilt
    better bombpot fix fl hilow trny
"""
_MARKUP = """
    cbr cc client d db derived dh encoding engine f false finishing flags gamecode gametype general
    handid internal network nickname null ohh order pb sd session sessioncode sm spec start
    startdate status sum tablecurrency tablename tablesize trimming true utf variant version xml
    fb fr ft nt ns po f7s f2l3d n2l1d fo seated set
"""
_CHINESE = """
    上限 下注 不跟 主池 买入 亮牌 座位 全下 全押 公共牌 到 前注 加注 发牌 大盲注 大盲 封顶 小盲注
    小盲 庄家 庄位 底池 底注 开牌 弃牌 所有人 每人 抽水 按钮 换牌 摊牌 收回 无限注 时间 明牌 暗牌
    最小 桌号 梭哈 河牌 游戏 烧牌 牌局 玩法 盖牌 盲注 翻牌 荷官 规则 让牌 货币 赢得 跟注 转牌 边池
    跟了 了 都 也 下 说 放入 默默 双方 大家 玩家 平分 底牌 万 千 百
    过牌 退回 限注 赢 跟 过 至 给 元
"""

HARMLESS: Final = frozenset(f"{_PLAY} {_SETTING} {_MARKUP}".split())
HARMLESS_CHINESE: Final = tuple(_CHINESE.split())

# Not harmless: before a rank they make a card, which is masked like any other.
_SUITS = {"s": "黑桃", "h": "红桃 红心 紅桃 紅心", "c": "草花 梅花", "d": "方片 方块 方塊"}
CHINESE_SUITS: Final = {word: suit for suit, words in _SUITS.items() for word in words.split()}
