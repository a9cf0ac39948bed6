"""Settles a hand that was played for pots, as nearly like the record as the rules allow."""

from fractions import Fraction
from itertools import permutations
from math import gcd, isqrt

from ledger.events import CutShort, Raked, Seat
from ledger.money import Chips
from replay.settlement.division import Portion, awards, divide
from replay.settlement.payments import Payments
from replay.settlement.pots import build_pots, with_abandoned_pot
from replay.settlement.rake import likely_shares, rake_due, stated_shares
from replay.settlement.showdown import Contest, Showdown
from replay.table.player import Player
from replay.table.stakes import in_chips
from replay.table.streets import is_paid
from replay.table.table import Table

Division = list[list[Portion]]  # For each pot. One that cannot be decided has no portions.


def _shared(division: Division) -> list[Portion]:
    """The portions of the pots that have more than one winner, board or half."""
    return [each for pot in division for each in pot if len(pot) > 1 or len(each.shares) > 1]


class VoidHand:
    """Stands for the settlement of a hand whose chips all go back."""


class Settlement:
    """`as_raked` divides the pots after the rake that was taken; `division`, after the right one.

    They differ only if the rake was wrong, which is then one fault and not two.
    """

    def __init__(self, table: Table, finished: bool, may_use_floats: bool = False) -> None:
        self.table = table
        self._may_use_floats = may_use_floats and table.header.scale > 0
        self.finished = finished  # Whether the betting and dealing were played out.
        self.over = finished or is_paid(table)
        self.cut_short = not self.over or bool(table.noted(CutShort))
        pots = build_pots(table)
        self.total = sum(pot.amount for pot in pots)
        self.payments = payments = Payments(table, self.total)
        self.returns = {p.seat: p.uncalled for p in table.order if p.uncalled}
        if table.unmatched and self._allow_returns_to_short_callers():
            pots = build_pots(table)
            self.total = sum(pot.amount for pot in pots)
        self.paid = self._paid_from_pots()
        # No book says who has a side pot that all its players fold from, so the record may choose.
        if (folder := table.last_to_fold) and finished and self.paid.get(folder.seat, 0) > 0:
            pots = with_abandoned_pot(table, pots, folder)

        claimants = [seat for seat, chips in self.paid.items() if chips > 0]
        claimants.extend(payments.cashed_out)
        self.showdown = Showdown(table, claimants if payments.recorded else None)
        shown_down = finished or (
            self.over and sum(p.live and p.tabled for p in table.order) > 1 and table.on_last_street
        )
        self.contests = [
            self.showdown.contest(pot) if shown_down else Contest(pot, [], pot.eligible)
            for pot in pots
        ]
        if payments.rounding and payments.recorded:
            self._allow_rounding()
        self.shortfall = self.total - sum(self.paid.values()) - payments.rake
        self.rake_due = rake_due(table, self.total)
        self.rake = self._rake_taken()
        self.matches = self.raked_unevenly = False
        self.as_raked = self.division = self._fit()
        self.right_rake = self._right_rake()
        if self.right_rake != self.rake:
            self.division = self._divide(self._rake_shares(self.right_rake)[0], self.chip)

    @property
    def decided(self) -> bool:
        return all(len(portions) > 0 for portions in self.as_raked)

    @property
    def may_hide_rake(self) -> bool:
        """Rake comes only from a pot, so it cannot explain a player who lost more than they bet."""
        return self.payments.rake_unstated and all(chips >= 0 for chips in self.paid.values())

    @property
    def stated_chip(self) -> Chips | None:
        header, chip = self.table.header, self.table.book.chip
        return header.chip or (max(1, in_chips(chip, header.scale)) if chip else None)

    @property
    def chip(self) -> Chips:
        return self.stated_chip or 1

    def chips_possible(self) -> list[Chips]:
        """With no chip stated, it may be any unit that divides all the hand's wagers."""
        if self.stated_chip:
            return [self.stated_chip]
        table = self.table
        common = gcd(table.wager_unit, *(post.amount for post in table.posts)) or 1
        small = [unit for unit in range(1, min(isqrt(common), 10_000) + 1) if common % unit == 0]
        return sorted({*small, *(common // unit for unit in small)})

    def errors(self, division: Division) -> dict[Seat, Chips]:
        """How much too much each player was paid, for those whose due is known."""
        due = awards([portion for portions in division for portion in portions])
        for seat in self.payments.cashed_out:
            due.pop(seat, None)  # The house bought that claim, and keeps what it wins.
        errors = dict(self.paid)
        for seat, chips in due.items():
            errors[seat] = errors.get(seat, 0) - chips
        doubtful = self.in_doubt(division)
        return {seat: chips for seat, chips in errors.items() if chips and seat not in doubtful}

    def in_doubt(self, division: Division) -> set[Seat]:
        """The players who may or may not have won a pot that cannot be decided."""
        doubtful: set[Seat] = set()
        for contest in self.contests:
            if not division[contest.pot.number]:
                doubtful |= contest.possible_winners
        return doubtful

    def divisions(self, chip: Chips) -> list[Division]:
        """One for each way in which the rake may have fallen on the pots, the plainest first."""
        return [self._divide(shares, chip) for shares in self._rake_shares(self.rake)]

    def nearest(self, chip: Chips) -> Division:
        """Of those, the one that the record misses by least, so that rake puts nobody in debt."""

        def miss(division: Division) -> tuple[Chips, int]:
            errors, sharing = self.errors(division), awards(_shared(division))
            return sum(map(abs, errors.values())), sum(seat not in sharing for seat in errors)

        return min(self.divisions(chip), key=miss)

    def _allow_returns_to_short_callers(self) -> bool:
        """After a short call the bettor may or may not be given the difference back."""
        allowed = False
        for seat, excess in self.table.unmatched.items():
            extra = min(excess, self.payments.returned.get(seat, 0) - self.returns.get(seat, 0))
            if extra > 0:
                player = self.table.players[seat]
                player.stake, player.uncalled = player.stake - extra, player.uncalled + extra
                self.returns[seat], allowed = player.uncalled, True
        return allowed

    def _paid_from_pots(self) -> dict[Seat, Chips]:
        """A wrong return counts here too, since all that matters is what each player ended with."""
        paid = dict(self.payments.won)
        if self.payments.recorded and self.payments.returned != self.returns:
            for seat in {*self.payments.returned, *self.returns}:
                error = self.payments.returned.get(seat, 0) - self.returns.get(seat, 0)
                paid[seat] = paid.get(seat, 0) + error
        return paid

    def _allow_rounding(self) -> None:
        """Take a payment that differs from its share only by rounding to be that share."""
        rounding, paid = self.payments.rounding, self.paid
        before, won = paid.copy(), self.payments.won
        rake = self.total - sum(paid.values())
        rake = rake if rake > rounding else 0
        for shares in self._rake_shares(rake):
            errors = self.errors(self._divide(shares, 1))
            for seat, error in errors.items():
                if abs(error) <= rounding:
                    paid[seat] = paid.get(seat, 0) - error
            if all(abs(error) <= rounding for error in errors.values()):
                break
        # Where the cards do not tell whose share is whose, the sum may still be out.
        if paid and abs(gap := self.total - rake - sum(paid.values())) <= rounding:
            paid[max(paid, key=paid.__getitem__)] += gap
        for seat, chips in paid.items():
            if chips != before.get(seat, 0):
                won[seat] = won.get(seat, 0) + chips - before.get(seat, 0)

    def _rake_taken(self) -> Chips:
        payments = self.payments
        hidden = self.may_hide_rake and bool(payments.won) and not self._house_keeps_a_pot()
        return min(self.total, payments.rake + (max(0, self.shortfall) if hidden else 0))

    def _house_keeps_a_pot(self) -> bool:
        cashed_out = self.payments.cashed_out
        return bool(cashed_out) and any(cashed_out & c.possible_winners for c in self.contests)

    def _right_rake(self) -> Chips:
        if self.rake_due is None:
            return self.rake
        drops = sum(event.amount for _, event in self.table.noted(Raked) if event.kind != "rake")
        return min(self.total, self.rake_due + drops)

    def _rake_shares(self, rake: Chips) -> list[list[Chips]]:
        stated = stated_shares(self.table, self.contests, rake) if self.contests else []
        return likely_shares(self.contests, rake, self.paid) if stated is None else [stated]

    def _divide(self, rake_shares: list[Chips], chip: Chips) -> Division:
        return [
            divide(self.table, contest, contest.pot.amount - rake_shares[contest.pot.number], chip)
            for contest in self.contests
        ]

    def _fit(self) -> Division:
        """The right division that the record followed; failing that, the nearest right one."""
        plainest = self._divide(self._rake_shares(self.rake)[0], self.chip)
        if not self.payments.recorded:
            return plainest
        self.matches = True
        if not self.errors(plainest):
            return plainest
        for chip in self.chips_possible():
            for division in self.divisions(chip):
                if not self.errors(division):
                    return division
        for chip in self.chips_possible():
            for division in self.divisions(chip):
                if self._move_odd_chips(division, chip):
                    return division
        self.matches = self._allow_exact_shares(plainest) or self._allow_uneven_rake(plainest)
        return plainest if self.matches else self.nearest(self.chip)

    def _move_odd_chips(self, division: Division, chip: Chips) -> bool:
        """Where the book or the record leaves odd chips open, give them as the record did."""
        book = self.table.book
        unplaced_rake = stated_shares(self.table, self.contests, self.rake) is None

        no_button = self.table.button is None and not self.table.is_stud
        whole_chips = all(error % chip == 0 for error in self.errors(division).values())
        if chip != self.chip and not (whole_chips and (unplaced_rake or self._is_in_play(chip))):
            return False

        def is_open(portion: Portion, parts: int) -> bool:
            tied = len(portion.shares) > 1
            if tied and parts > 1 and book.identical_hi_lo == "either":
                return True
            any_winner = getattr(book, portion.race.odd_chip_rule) == "any" or no_button
            return (tied or parts > 1) and any_winner

        portions = [each for pot in division for each in pot if is_open(each, len(pot))]
        if unplaced_rake and (portions or self._pays_equals_in_order(division, chip)):
            portions = _shared(division)
        odd_chips = chip * sum(len(portion.shares) for portion in portions)
        return self._follow_record(division, portions, odd_chips - 1)

    def _is_in_play(self, chip: Chips) -> bool:
        """An app may count in a unit larger than a cent, which every stack then shows."""
        table = self.table
        is_small = table.book.online and 10 * chip <= table.stakes.big_blind
        return is_small and all(p.stack and p.stack % chip == 0 for p in table.order)

    def _pays_equals_in_order(self, division: Division, chip: Chips) -> bool:
        """Wherever the rake fell, of two who share all they win the first has any odd chips."""
        portions = [portion for pot in division for portion in pot]
        left_out = self.payments.cashed_out | self.in_doubt(division)
        for first, second in permutations(awards(portions).keys() - left_out, 2):
            ties = [list(p.shares) for p in portions if first in p.shares or second in p.shares]
            if all(first in tie and second in tie[tie.index(first) :] for tie in ties):
                lead = self.paid.get(first, 0) - self.paid.get(second, 0)
                if not 0 <= lead <= chip * len(ties):
                    return False
        return True

    def _allow_exact_shares(self, division: Division) -> bool:
        """A program that counts in floats has no odd chips, and half cents may add up."""
        if self.stated_chip or self.table.header.site or not self._may_use_floats:
            return False
        exact: dict[Seat, Fraction] = {}
        for pot in division:
            amount, boards = sum([each.amount for each in pot]), [each.board for each in pot]
            for each in pot:
                parts = len(set(boards)) * boards.count(each.board) * len(each.shares)
                for seat in each.shares:
                    exact[seat] = exact.get(seat, Fraction()) + Fraction(amount, parts)
        if any(self.paid.get(seat, 0) != share for seat, share in exact.items()):
            return False
        shared = _shared(division)
        return self._follow_record(division, shared, len(shared))

    def _allow_uneven_rake(self, division: Division) -> bool:
        percent, portions = self.table.book.uneven_rake, _shared(division)
        if not percent or not portions:
            return False
        largest = max(awards(portions).values())
        slack = min(self.rake, self.chip + int(largest * percent / 200))
        self.raked_unevenly = self._follow_record(division, portions, slack)
        return self.raked_unevenly

    def _follow_record(self, division: Division, portions: list[Portion], slack: Chips) -> bool:
        """Move chips among these portions' winners, if none of them is out by more than `slack`."""
        errors = self.errors(division)
        homes = {seat: portion for portion in portions for seat in portion.shares}
        if sold := self.payments.cashed_out & homes.keys():
            errors[min(sold)] = -sum(errors.values())  # The house keeps what is left of the pot.
        if sum(errors.values()) or any(s not in homes or abs(e) > slack for s, e in errors.items()):
            return False
        for seat, error in errors.items():
            homes[seat].shares[seat] += error
        return True

    def net(self, player: Player) -> tuple[Chips | None, Chips | None]:
        """A player's result for the hand: as recorded, and as it should have been."""
        payments, seat = self.payments, player.seat
        net = player.uncalled - player.paid_in
        if payments.aside:
            net += payments.aside.get(seat, 0)
        recorded = net + self.paid.get(seat, 0) if payments.recorded else None
        if not player.live and player is not self.table.last_to_fold:
            return recorded, net
        if not self.decided and seat in self.in_doubt(self.division):
            return recorded, None
        if seat not in payments.cashed_out:
            net += sum(each.shares.get(seat, 0) for pot in self.division for each in pot)
        return recorded, net
