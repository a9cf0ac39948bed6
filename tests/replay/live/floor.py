"""Somebody at a live table, who taps what it offers."""

from replay.live import tables
from replay.live.opening import NewTable, form

NAMES = ("Ana", "Ben", "Chen", "Dana", "Eli", "Fay")


class Floor:
    def __init__(
        self, ledger, game, stacks=(200, 200, 200), options=(), betting=None, book=None, **more
    ):
        self.ledger = ledger
        stakes = {each.name: each.usual for each in form(game, options, betting, None).stakes}
        players = list(zip(NAMES, map(str, stacks), strict=False))
        more = {"stakes": stakes, "options": options, "betting": betting} | more
        asked = NewTable(game=game, players=players, **more)
        self.key = tables.open_table(ledger, asked, str(ledger.count()), book)

    @property
    def scene(self):
        return tables.scene_of(self.ledger, self.key)

    def make(self, move, *answers):
        given = {each.field: answer for each, answer in zip(move.questions, answers, strict=True)}
        events = [{k: given[k] if v is None else v for k, v in e.items()} for e in move.events]
        tables.tap(self.ledger, self.key, events, self.scene.position)

    def tap(self, label, *answers):
        scene = self.scene
        others = [move for menu in scene.others for move in menu.moves]
        moves = [*scene.prompt.moves, scene.prompt.cards, scene.undo, *others]
        self.make(next(move for move in moves if move and move.label == label), *answers)

    def labels(self):
        return [move.label for move in self.scene.prompt.moves]

    def stacks(self):
        return {seat.name: int(seat.stack) for seat in self.scene.seats}

    def next_hand(self):
        self.key = tables.start_next(self.ledger, self.key).key

    def play_out(self, rng):
        while not (scene := self.scene).over:
            assert scene.position < 400
            moves, cards = scene.prompt.moves, scene.prompt.cards
            plain = [move for move in moves if not move.questions]
            calls = [move for move in plain if move.label.startswith(("Call", "Check"))]
            if cards and (not plain or rng.random() < 0.8):
                move = cards
            else:
                move = rng.choice(calls if calls and rng.random() < 0.7 else plain or moves)
            left = [card for card in scene.deck if card not in scene.out]
            self.make(
                move, *(rng.sample(left, q.count) if q.count else "10" for q in move.questions)
            )
