"""What becomes of an action out of turn, and of the player who was skipped."""

from ledger.events import Action, Bet, BetReturned, Called, Checked, Folded, Raised, Seat, WentAllIn
from ledger.money import Chips
from replay.checks.hindsight import (
    Remedy,
    Since,
    Step,
    actions_in,
    as_noun,
    in_words,
    is_substantial,
)


class EarlyAction:
    """An action that was made while `waiting` was to act, with the betting at `level`."""

    def __init__(self, action: Action, waiting: Seat, level: Chips, withdrawn: bool) -> None:
        self.action, self.waiting, self.level, self.withdrawn = action, waiting, level, withdrawn

    def remedy(self, since: Since) -> Remedy:
        table, seat = since.table, self.action.seat
        name, skipped = table.name(seat), table.name(self.waiting)
        what = f"{name}'s {as_noun(table, self.action)}"
        acts = [step for step in since.on_street if actions_in([step])]
        seats = [action.seat for action in actions_in(acts)]
        back_up = seats.index(self.waiting) if self.waiting in seats else len(seats)
        behind = [self.action, *[each for each in actions_in(acts[:back_up]) if each.seat != seat]]
        if self._forfeits_turn(since, behind):
            return self._skipped_for_good(since, behind)
        if isinstance(self.action, Folded):
            goes_back = "" if self.waiting in seats else f" The action goes back to {skipped}."
            return Remedy(f"A fold out of turn always binds, so {name}'s hand is dead.{goes_back}")
        if self.waiting not in seats:
            return self._still_to_back_up(since, what)
        before_turn = self._before_own_turn(since, acts[back_up:])
        if not before_turn:
            return Remedy(f"The order of play is lost, so the floor must rule on {what}.")
        if changed := [step for step in before_turn if self._changes_it(step)]:
            return self._released(since, what, changed[-1])
        kept = in_words(table, actions_in(before_turn))
        unchanged = f"The action did not change with {kept}, so {what} binds"
        if (instead := self._withdrawal(since, before_turn[-1].at)) is None:
            return Remedy(f"{unchanged}.")
        now = "The street is over, so the play stands, and any penalty is for the floor."
        if not since.too_late:
            now = f"It is put back, and play goes on from {what}."
        return Remedy(f"{unchanged}, and was wrongly withdrawn when {name} {instead}. {now}")

    def _forfeits_turn(self, since: Since, behind: list[Action]) -> bool:
        if since.table.book.skipped_player == "two-players":
            return len({action.seat for action in behind}) > 1
        return is_substantial(behind)

    def _skipped_for_good(self, since: Since, behind: list[Action]) -> Remedy:
        table = since.table
        skipped = table.name(self.waiting)
        fate = f"rule {skipped}'s hand dead, or let {skipped} only check, call or fold"
        if table.book.skipped_player == "two-players":
            fate = f"rule that {skipped} has lost the right to act"
        return Remedy(
            f"There was substantial action behind {skipped}: {in_words(table, behind)}. If "
            f"{skipped} had time to speak up and did not, those actions bind. The book leaves the "
            f"skipped hand to the floor, who may {fate}.",
            "skipped_player",
        )

    def _still_to_back_up(self, since: Since, what: str) -> Remedy:
        table = since.table
        name, skipped = table.name(self.action.seat), table.name(self.waiting)
        if since.too_late:
            return Remedy(
                f"The street ended with {skipped} never having acted, so {what} stands. The book "
                "leaves the skipped hand to the floor.",
                "skipped_player",
            )
        faces = f"a wager of {table.money(self.level)}" if self.level else "no bet"
        keeps, changes = ("calls or folds", "raises") if self.level else ("checks or folds", "bets")
        back = " and" if isinstance(self.action, Checked) else ", takes the chips back and"
        return Remedy(
            f"The action goes back to {skipped}, who faces {faces}. If {skipped} {keeps}, {what} "
            f"binds. If {skipped} {changes}, the action has changed: {name} is released{back} "
            "may fold, call or raise."
        )

    def _before_own_turn(self, since: Since, acts: list[Step]) -> list[Step]:
        """The actions of those who sit from the skipped player up to this one."""
        order = [player.seat for player in since.table.order]
        if self.waiting not in order or self.action.seat not in order:
            return []
        start = order.index(self.waiting)
        turns = order[start:] + order[:start]
        ahead = turns[: turns.index(self.action.seat)]
        steps: list[Step] = []
        for step, action in zip(acts, actions_in(acts), strict=False):
            if action.seat not in ahead:
                break
            ahead = ahead[ahead.index(action.seat) + 1 :]
            steps.append(step)
        return steps

    def _changes_it(self, step: Step) -> bool:
        return isinstance(step.event, Bet | Raised) and step.put > self.level

    def _released(self, since: Since, what: str, change: Step) -> Remedy:
        table = since.table
        name, money = table.name(self.action.seat), table.money
        by = in_words(table, actions_in([change]))
        back = "" if isinstance(self.action, Checked) else " takes those chips back, and"
        # If the early wager is still on the table, the table's own minimum counts it.
        least = change.least if change.level == change.put else 2 * change.put - self.level
        return Remedy(
            f"The action changed with {by}, so {what} does not bind, and {name} is released. "
            f"{name}{back} may fold, call {money(change.put)} or raise to at least {money(least)}."
        )

    def _withdrawal(self, since: Since, turn_came: int) -> str | None:
        """What the player did in place of the action that bound them, if anything."""
        table, seat, early = since.table, self.action.seat, self.action
        took_back = self.withdrawn
        for step in since.on_street:
            event = step.event
            if isinstance(event, BetReturned) and event.seat == seat:
                took_back |= any(
                    isinstance(s.event, Action) and s.at > step.at for s in since.later
                )
                took_back |= not since.too_late and table.round.live > 1
            elif isinstance(event, Action) and event.seat == seat:
                calls = isinstance(event, Called) and isinstance(early, Called)
                # An all-in is told with no amount, and is applied with one.
                all_in = isinstance(early, WentAllIn) and _is_last_and_all_in(since, step, seat)
                if event == early or calls or all_in:
                    return None
                return f"chose a {as_noun(table, event)} instead"
            elif isinstance(event, Bet | Raised) and step.at > turn_came:
                break  # Whatever they do next answers this.
        return "took the chips back" if took_back else None


def _is_last_and_all_in(since: Since, step: Step, seat: Seat) -> bool:
    later = actions_in([each for each in since.steps if each.at > step.at])
    return since.table.players[seat].all_in and all(action.seat != seat for action in later)
