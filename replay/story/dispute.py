"""Who wins and why, from no more than the hands, the board and perhaps the stacks.

The question is written out as a hand sheet and replayed, so that it gets the audit's own answer.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Final, TypeAlias

from attrs import frozen

from ledger import events as ev
from ledger.cards import Cards
from ledger.errors import BadRecord, FloorcallError
from ledger.formats.sheet import FORMAT
from ledger.formats.sheet.lexing import narrow, quote
from ledger.hand import MAX_SEATS, Hand, Source
from replay.judging.report import Severity
from replay.rules.book_files import BookChoice
from replay.rules.game import Game
from replay.rules.games import find_game
from replay.story.sentences import capital
from replay.story.showdown import BestHand
from replay.story.story import Story, tell
from replay.story.wire import to_json

Amount: TypeAlias = int | str | Decimal

LONGEST_TEXT: Final = 200  # Characters, in a name, a hand, a board or an amount.
_HOUSE: Final = ("dealer", "house", "the house", "the dealer", "庄家")
_SPOILING: Final = ("duplicate-card", "card-not-in-deck", "shown-cards-differ")


@frozen
class PotAnswer:
    name: str
    amount: Decimal | None  # `None` where no stacks or pot were given.
    eligible: tuple[str, ...]
    winners: tuple[str, ...]  # Empty if it cannot be decided, and then the reason says why.
    shares: Mapping[str, Decimal]
    hands: tuple[BestHand, ...]  # For each half of the pot in turn, the best first.
    reasons: tuple[str, ...]


@frozen
class Answer:
    """`story` is the whole hand, from which a dispute report is made."""

    headline: str
    pots: tuple[PotAnswer, ...]
    returned: Mapping[str, Decimal]  # What nobody could call.
    assumptions: tuple[str, ...]
    sheet: str
    story: Story

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for pot in self.pots for name in pot.winners))

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(reason for pot in self.pots for reason in pot.reasons)

    @property
    def decided(self) -> bool:
        return all(pot.winners for pot in self.pots)

    def as_dict(self) -> dict[str, Any]:
        fields = ("headline", "decided", "winners", "pots", "returned", "assumptions", "sheet")
        return {"game": self.story.report.game} | {f: to_json(getattr(self, f)) for f in fields}


def who_wins(
    hands: Sequence[str] | Mapping[str, str],
    board: str | Sequence[str] = "",
    *,
    game: str = "holdem",
    stacks: Sequence[Amount] = (),
    pot: Amount | None = None,
    book: BookChoice = None,
) -> Answer:
    """The pots, their winners, the reasons, and what had to be assumed.

    Hands go clockwise from the button's left, each as `As Ah` or `Ana: As Ah`. With `stacks`,
    everybody is all-in for theirs, on top of any `pot`. Several boards run the hand that many
    times. Against the house, its hand is the last. Raises `FloorcallError` for a question that
    makes no hand.
    """
    players = _named(hands)
    boards = [_plain(each) for each in ([board] if isinstance(board, str) else board) if each]
    if stacks and len(stacks) != len(players):
        raise FloorcallError(f"give a stack for each of the {len(players)} hands, or none")
    header = _read(f"game: {_plain(game)}; seat 1: x").header
    rules = find_game(header.game, header.options)
    lines = [f"game: {_plain(game)}"]
    if rules.is_banked:
        if stacks or pot is not None:
            raise FloorcallError(f"{rules.title} has no pot; for the bets, write a hand sheet")
        lines += _against_the_house(players, boards)
    else:
        lines += _for_a_pot(players, boards, [_plain(each) for each in stacks], pot, rules)
    sheet = "".join(f"{line}\n" for line in lines)
    hand = _read(sheet)
    _count_cards(hand, rules)
    try:
        story = tell(hand, book)
    except BadRecord as error:
        raise FloorcallError(str(error)) from None
    for finding in story.report.findings:
        if finding.code in _SPOILING or finding.severity is Severity.VIOLATION:
            raise FloorcallError(" ".join(filter(None, (f"{finding.message}.", finding.remedy))))
    is_sized = bool(stacks) or pot is not None
    pots = _house_answers(story) if rules.is_banked else _pot_answers(story, is_sized)
    returned = {each.name: each.returned for each in story.showdown.payouts if each.returned}
    assumed = _assumptions(story, rules, bool(stacks), pot is not None)
    return Answer(_headline(story, pots), pots, returned, assumed, sheet, story)


def _plain(value: object) -> str:
    """Text that stays within its own statement."""
    text = str(value).strip()
    if len(text) > LONGEST_TEXT:
        raise FloorcallError(f"'{text[:20]}...' is longer than {LONGEST_TEXT} characters")
    if not text or not text.isprintable() or re.search(r'[;:#"“”„「」()]', narrow(text)):
        raise FloorcallError(f"{text[:40]!r} is not a game, cards or an amount")
    return text


def _named(hands: Sequence[str] | Mapping[str, str]) -> list[tuple[str, str]]:
    if isinstance(hands, str) or not 2 <= len(hands) <= MAX_SEATS:
        raise FloorcallError(f"give from 2 to {MAX_SEATS} hands, as in 'As Ah' 'Ks Kh'")
    if isinstance(hands, Mapping):
        told = list(hands.items())
    else:
        parts = [re.split(r"[:：=](?=.*\w)", hand, maxsplit=1) for hand in hands]
        told = [(part[0] if part[1:] else "", part[-1]) for part in parts]
    names = [name.strip()[:LONGEST_TEXT] or f"Player {n}" for n, (name, _) in enumerate(told, 1)]
    if len({name.casefold() for name in names}) < len(names):
        raise FloorcallError("two hands have the same name; give each its own")
    return [(name, _plain(cards)) for name, (_, cards) in zip(names, told, strict=True)]


def _for_a_pot(
    players: list[tuple[str, str]],
    boards: list[str],
    stacks: list[str],
    pot: Amount | None,
    game: Game,
) -> list[str]:
    seats = range(1, len(players) + 1)
    sizes = stacks or [""] * len(players)
    lines = [f"seat {n}: {quote(players[n - 1][0])} {sizes[n - 1]}".strip() for n in seats]
    lines += [] if game.is_stud else [f"button: {len(players)}"]
    lines += [] if pot is None else [f"pot is {_plain(pot)}"]
    lines += [f"seat {n} is all-in" for n in seats if stacks]
    if game.is_stud and game.board_size:  # Its shared card comes after the players' own.
        lines += ["next street"] * (len(game.streets) - 2)
    lines += [f"run it {len(boards)} times"] * (len(boards) > game.boards)
    for number, cards in enumerate(boards, 1):
        lines.append(
            f"board {cards}" if number == 1 else f"board {number}: {_own(cards, boards[0])}"
        )
    return lines + [f"seat {n} shows {players[n - 1][1]}" for n in seats]


def _own(cards: str, first: str) -> str:
    """A later board may be given whole, with the cards that it shares with the first."""
    own, shared = cards.split(), first.split()
    while len(own) > 1 and len(own) == len(shared) and own[0].lower() == shared[0].lower():
        own, shared = own[1:], shared[1:]
    return " ".join(own)


def _against_the_house(players: list[tuple[str, str]], boards: list[str]) -> list[str]:
    named = [n for n, (name, _) in enumerate(players) if name.casefold() in _HOUSE]
    house = (named or [len(players) - 1])[0]
    seated = dict(enumerate(players[:house] + players[house + 1 :], 1))
    lines = [f"seat {n}: {quote(name)}" for n, (name, _) in seated.items()]
    lines += [f"seat {n} wagers 1 on {spot}" for spot in ("ante", "raise") for n in seated]
    lines += [f"board {cards}" for cards in boards]
    lines += [f"seat {n} shows {cards}" for n, (_, cards) in seated.items()]
    return [*lines, f"the house shows {players[house][1]}"]


def _read(sheet: str) -> Hand:
    (reading,) = FORMAT.read(Source("who-wins", FORMAT.name, text=sheet))
    if not isinstance(reading, Hand):
        raise FloorcallError(re.sub(r"\nline [0-9]+: ", "; ", reading.cause))
    return reading


def _count_cards(hand: Hand, game: Game) -> None:
    """A miscount here is a slip in the question, and no dead hand."""
    boards: list[Cards] = [e.cards for e in hand.events if isinstance(e, ev.BoardDealt)]
    turned = len(boards[0]) if boards else 0
    shared = turned if game.shared_last_card and turned == 1 else 0
    if turned - shared != game.board_size:
        has = f"a board of {game.board_size} cards" if game.board_size else "no board"
        raise FloorcallError(f"{game.title} has {has}, but {turned} were given for it")
    for shown in [event for event in hand.events if isinstance(event, ev.Shown)]:
        if len(shown.cards) + shared != game.held_by[-1]:
            raise FloorcallError(
                f"a hand in {game.title} has {game.held_by[-1] - shared} cards, but "
                f"{hand.names.get(shown.seat, 'the house')} has {len(shown.cards)}; "
                "write ?? for one that is not known, or name another game"
            )
    if any(
        isinstance(e, ev.Action | ev.Won | ev.Awarded) and type(e) is not ev.WentAllIn
        for e in hand.events
    ):
        raise FloorcallError("give only cards here; for the betting, write a hand sheet")


def _pot_answers(story: Story, is_sized: bool) -> tuple[PotAnswer, ...]:
    name, answers = story.report.name, []
    for pot in story.showdown.pots:
        shares: dict[str, Decimal] = {}
        reasons = []
        for part in pot.parts:
            for share in part.shares:
                shares[share.name] = shares.get(share.name, Decimal(0)) + share.amount
            where = f"For {part.name}, " if part.name != pot.name else ""
            reasons += [f"{where}{part.why}."] + [f"{capital(part.odd_chip or '')}."] * bool(
                part.odd_chip
            )
        hands = tuple(hand for part in pot.parts for hand in part.hands)
        winners = [hand.name for hand in hands if hand.wins] or list(shares)
        answers.append(
            PotAnswer(
                pot.name if story.showdown.pots[1:] else "the pot",
                pot.amount if is_sized else None,
                tuple(map(name, pot.eligible)),
                tuple(dict.fromkeys(winners)),
                shares,
                hands,
                tuple([*reasons, pot.note] if pot.note else reasons),
            )
        )
    return tuple(answers)


def _house_answers(story: Story) -> tuple[PotAnswer, ...]:
    answers = []
    for bet in story.showdown.bets:
        both = (bet.name, "the house")
        winners = {"win": both[:1], "lose": both[1:], "push": both}.get(bet.outcome or "", ())
        hands = tuple(hand for hand in story.showdown.hands if hand.seat in (bet.seat, ev.HOUSE))
        why = f"{bet.why}." if winners else "It turns on cards or suits that are not known."
        answers.append(
            PotAnswer(f"{bet.name}'s {bet.spot}", None, both, winners, {}, hands, (why,))
        )
    return tuple(answers)


def _headline(story: Story, pots: tuple[PotAnswer, ...]) -> str:
    if story.setting.against_house:
        return _house_headline(story)
    sentences = []
    for pot in pots:
        if not pot.winners:
            sentences.append(f"Who wins {pot.name} cannot be decided.")
        elif pot.shares:
            wins = [f"{name} wins {story.money(chips)}" for name, chips in pot.shares.items()]
            sentences.append(f"{' and '.join(wins)} from {pot.name}.")
        else:
            sentences.append(
                f"{' and '.join(pot.winners)} {'share the pot' if pot.winners[1:] else 'wins'}."
            )
    return " ".join(sentences)


def _house_headline(story: Story) -> str:
    """A player's bets that go the same way share a sentence."""
    spots: dict[tuple[str, str | None], list[str]] = {}
    for bet in sorted(story.showdown.bets, key=lambda each: each.seat):
        spots.setdefault((bet.name, bet.outcome), []).append(bet.spot)
    sentences = []
    for (name, outcome), alike in spots.items():
        bets = f"{name}'s {' and '.join(alike)}"
        if outcome is None:
            sentences.append(f"Who wins {bets} cannot be decided.")
        else:
            ending = "" if alike[1:] else "es" if outcome == "push" else "s"
            sentences.append(f"{bets} {outcome}{ending}.")
    return " ".join(sentences)


def _assumptions(story: Story, game: Game, all_in: bool, has_pot: bool) -> tuple[str, ...]:
    assumed = [f"The game is {story.setting.game}.", "Every hand is live, and was tabled."]
    if game.is_banked:
        return (
            *assumed,
            "Each player anted and raised. Unless one is named, the last hand is the house's.",
        )
    if all_in:
        earlier = ", on top of the pot" if has_pot else ", and nothing else was in the pot"
        assumed.append(f"Each player is all-in for the stack that is given{earlier}.")
    else:
        assumed.append("Every player is in for the same amount, so there is no side pot.")
    if any(part.odd_chip for pot in story.showdown.pots for part in pot.parts):
        assumed.append(
            f"The hands go clockwise from the {'dealer' if game.is_stud else 'button'}'s left, "
            f"and odd chips go by {story.setting.book_title}."
        )
    return tuple(assumed)
