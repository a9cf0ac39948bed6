"""Is our reading of the record right? Software seldom misdeals, and a log is often misread."""

from typing import Final

from ledger.events import Bet, Called, CutShort, LineUnread, Post, PotStated, Raised
from ledger.findings import Severity
from replay.checks.codes import Caveat, Code, Found, Upset
from replay.judging.replayer import Replayer
from replay.settlement.rake import likely_rake
from replay.settlement.settlement import Settlement
from replay.table.streets import has_final_stacks
from replay.table.table import Table

_IN_DOUBT: Final = "; but the record is in doubt"
_USUAL_POSTS: Final = (Post.ANTE, Post.SMALL_BLIND, Post.BIG_BLIND, Post.BUTTON_BLIND)


class Reading:
    def __init__(self, replayer: Replayer) -> None:
        self.replayer, self.table = replayer, replayer.table
        self._is_discredited = any(each.code.discredits for each in replayer.found)
        self._clouds = [
            each.at
            for each in replayer.found
            if each.code.clouds and each.fault.caveat is not Caveat.DEALT_AGAIN
        ]

    def doubt(self, found: Found) -> str | None:
        """Why this may be no more than our misreading, as words to end its message with."""
        replayer = self.replayer
        if self._is_discredited:
            return "; but the record contradicts itself"
        if self._is_clouded(found):
            return _IN_DOUBT
        settlement = replayer.settlement
        if replayer.is_site_log and isinstance(settlement, Settlement):
            return self._doubt_of_a_log(found, settlement)
        return None

    def _is_clouded(self, found: Found) -> bool:
        table, code = self.table, found.code
        if table.noted(LineUnread) and self.replayer.is_site_log:
            return True
        if code.on_its_face:
            return False
        # A fault that is found at the end rests on the whole record, wherever it points.
        if found.fault.at is not None and table.noted(LineUnread):
            return True
        if code.moves_chips and table.noted(CutShort):
            return True
        return any(at <= found.at for at in self._clouds)

    def _doubt_of_a_log(self, found: Found, settlement: Settlement) -> str | None:
        table, code = self.table, found.code
        if code.on_its_face:
            return None
        # Open Hand History lists only those who were dealt in, or says that they sat out.
        unheard = (
            [] if self.replayer.hand.source.format == "ohh" else self.replayer.seating.unheard()
        )
        if _is_of_the_betting(code) and unheard and not (settlement.cut_short and table.actions):
            return f"; but the log does not show that {table.name(unheard[0])} was dealt in"
        follows_the_posts = bool(code.echoes & Upset.BETTING) and found.street == 0
        if follows_the_posts and _has_unusual_posts(table):
            return "; but sites differ on how such blinds and straddles count"
        if self._is_all_in_with_chips_left(found):
            return "; but the log calls it all-in, so the stack may be what is wrong"
        if self._may_be_a_total(found):
            return "; but nothing confirms that raise, which some programs give as a total"
        if table.noted(PotStated) or has_final_stacks(table):
            return None  # Had they not agreed with us, the record would be inconsistent.
        gap, paid = settlement.shortfall, settlement.payments.recorded
        if paid and not gap and not settlement.may_hide_rake:
            return None
        if paid and not (settlement.may_hide_rake and 0 <= gap <= likely_rake(settlement.total)):
            return "; but the chips do not add up, and nothing in the log confirms the wagers"
        # A rake that goes unstated would hide a small misreading.
        if found.fault.off_by or any(_is_of_the_wagers(each.code) for each in self.replayer.found):
            return "; but nothing in the log confirms the wagers"
        return None

    def _is_all_in_with_chips_left(self, found: Found) -> bool:
        event = self.replayer.hand.events[found.at]
        if not (isinstance(event, Called | Bet | Raised) and event.all_in):
            return False
        return found.code.rests_on_amounts and self.table.players[event.seat].left > 0

    def _may_be_a_total(self, found: Found) -> bool:
        """Open Hand History has no line for an uncalled bet, so no figure repeats such a raise."""
        hand = self.replayer.hand
        event = hand.events[found.at]
        if hand.source.format != "ohh" or type(event) is not Raised:
            return False
        too_large = found.code.name in ("wrong-bet-size", "over-pot-limit")
        return too_large and self.table.players[event.seat].uncalled > 0


def _is_of_the_betting(code: Code) -> bool:
    return bool((code.echoes | code.upsets) & Upset.BETTING) and code.severity is Severity.VIOLATION


def _is_of_the_wagers(code: Code) -> bool:
    return code.rests_on_amounts or _is_of_the_betting(code)


def _has_unusual_posts(table: Table) -> bool:
    """Anything but antes and whole blinds from the seats that the button gives."""
    if any(post.kind not in _USUAL_POSTS for post in table.posts) or any(
        p.dead for p in table.seated
    ):
        return True
    if table.is_stud or not table.game.streets[0].betting:
        return False
    small, big, stakes = table.small_blind, table.big_blind, table.stakes
    if big is None or (table.header.button is not None and table.blind_seats() != (small, big)):
        return True
    sizes = {Post.SMALL_BLIND: stakes.small_blind, Post.BIG_BLIND: stakes.big_blind}
    return any(post.amount != (sizes.get(post.kind) or post.amount) for post in table.posts)
