"""Reads a site's text a line at a time, by that site's table of patterns."""

import re
from typing import Final

from ledger.errors import BadRecord
from ledger.events import CutShort, Post, Posted, PotStated, Raked, Seat, Won
from ledger.formats.builder import Builder, build
from ledger.formats.format import MAX_LINE, Format, split_at
from ledger.formats.implied import board_options
from ledger.formats.sites.shared.patterns import Match, Patterns
from ledger.hand import Reading, Source, Unreadable

_TYPOGRAPHY: Final = str.maketrans("‘’“”–—", "''\"\"--")  # What mail makes of plain marks.
_FIGURE_AT_END: Final = r"[0-9][.,]?$"
REPEATED: Final = "the log repeats this line, so it is damaged"
_STOPS: Final = "the file stops in this line, so the line may not be whole"


class Site:
    """A site's text layout."""

    def __init__(
        self,
        *,
        name: str,  # Of the format, and of the site's rule book.
        title: str,
        header: str,  # Matches where a hand begins.
        hint: str,  # A short pattern, plain at its start, found in every header line.
        landmark: str,  # Matches only in a hand's body, and so reveals one that lost its header.
        play: Patterns,  # From the header line on.
        summary: Patterns | None = None,  # After `Builder.begin_summary`; a hand must reach it.
        after_name: str = " ",  # What usually follows a name at the start of a line.
        builder: type[Builder] = Builder,
    ) -> None:
        self.name, self.opens_hand, self.landmark = name, re.compile(header).match, landmark
        self.play, self.summary, self.after_name, self.builder = play, summary, after_name, builder
        split = split_at(header, hint)
        self.format = Format(name=name, title=title, signature=header, split=split, read=self.read)

    def read(self, source: Source) -> list[Reading]:
        lines = source.lines()
        if not self.opens_hand(lines[0][:MAX_LINE]):
            return self._headless(source, lines, source.line)
        if not lines[0].isascii():
            lines[0] = lines[0].translate(_TYPOGRAPHY)
        end = len(lines)

        def fill(hand: Builder) -> None:
            nonlocal end
            end = self._scan(hand, lines)

        readings = [build(source, self.builder, fill)]
        if end < len(lines):
            readings += self._headless(source, lines[end:], source.line + end)
        return readings

    def _headless(self, source: Source, lines: list[str], first: int) -> list[Reading]:
        """Text around the hands is passed over, unless it is the body of another."""
        for number, line in enumerate(lines, first):
            if line and re.search(self.landmark, line[:MAX_LINE]):
                rest = Source(source.name, source.format, first, "\n".join(lines), source.encoding)
                return [Unreadable(rest, "these lines belong to a hand with no header", number)]
        return []

    def _scan(self, hand: Builder, lines: list[str]) -> int:
        """Feed the builder, and return how many of the lines belong to the hand."""
        hand.header["site"] = self.name
        first, patterns, end = hand.source.line, self.play, len(lines)
        last = end - 1  # Empty, unless the text has no last line end.
        strange: list[int] = []  # Not understood, and perhaps only text after the hand.
        for place, line in enumerate(lines):
            line, number = line.strip(), first + place
            if not line:
                continue
            if len(line) > MAX_LINE:
                raise BadRecord(f"the line is longer than {MAX_LINE:,} characters", number)
            seat, match = self._match(hand.seats, patterns, line)
            if match is None and not line.isascii():
                seat, match = self._match(hand.seats, patterns, line.translate(_TYPOGRAPHY))
            if place == last and self.summary and _may_be_cut(hand, line):
                hand.line = number
                hand.unread(line, _STOPS)
                break
            if match is None:
                if seat is None and hand.in_summary and re.search(self.landmark, line):
                    end, strange = (strange or [number])[0] - first, []
                    break
                strange.append(number)
                continue
            if match.verb is None:
                continue
            if strange:
                _report(hand, lines, strange)
            hand.line = number
            match.tell(hand, seat)
            if lines[place - 1] == lines[place] and _has_just_posted(hand):
                hand.unread(line, REPEATED)  # It would pass for a missed blind, or an ante.
            if place == last and self.summary and _is_cut_payout(hand, line):
                hand.unread(line, _STOPS)
            if hand.in_summary and self.summary:
                patterns = self.summary
        if strange and (hand.in_summary or (not self.summary and hand.has(Won))):
            end = strange[0] - first
            strange = self._spoken(hand, lines, strange)
        _report(hand, lines, strange)
        self._close(hand)
        return end

    def _close(self, hand: Builder) -> None:
        """Note what only the whole of a hand can show."""
        if self.summary and not hand.in_summary:
            hand.add(CutShort())
        if hand.header.get("tournament") is None and not hand.has(Raked):
            hand.header.setdefault("rake_unstated", True)
        if len(hand.boards) > 1 or (hand.boards and hand.poster_of(Post.BIG_BLIND) is None):
            for option in board_options(hand.events):
                hand.add_option(option)

    def _match(
        self, seats: dict[str, Seat], patterns: Patterns, line: str
    ) -> tuple[Seat | None, Match | None]:
        """The seat that a line is about, and its verb. Names may look like anything at all."""
        seat, match = None, None
        if patterns.after_name.rows:
            cut = line.find(self.after_name)
            cut = line.find(" ") if cut < 0 else cut
            if cut >= 0 and (seat := seats.get(line[:cut])) is not None:
                match = patterns.after_name.fit(line[cut:])
        if match is None:
            seat, match = None, patterns.whole_line.fit(line)
        if match is not None and match.verb is not None:
            if match.name is None or (seat := seats.get(match.name)) is not None:
                return seat, match
            match = None
        # Before a line is passed over, see whether some longer name makes an action of it.
        if not patterns.after_name.rows:
            return None, match
        speakers = [name for name in seats if line.startswith(name)]
        for name in sorted(speakers, key=len, reverse=True) if len(speakers) > 1 else speakers:
            if spoken := patterns.after_name.fit(line[len(name) :]):
                return seats[name], spoken
        return None, match

    def _spoken(self, hand: Builder, lines: list[str], numbers: list[int]) -> list[int]:
        """Of the lines after a hand, those that put a figure to a player's name may be its own."""
        names = "|".join(re.escape(name + self.after_name) for name in hand.seats)
        spoken = re.compile(rf"\s*(?:{names}).*[0-9]")
        return [n for n in numbers if spoken.match(lines[n - hand.source.line])]


def _has_just_posted(hand: Builder) -> bool:
    return bool(hand.events) and type(hand.events[-1]) is Posted and hand.lines[-1] == hand.line


def _may_be_cut(hand: Builder, line: str) -> bool:
    """A whole hand may end in a figure or cards, but not before its summary, nor at a point."""
    ending = r"Rake \D{0,3}[0-9]{1,20}[.,]$" if hand.in_summary else rf"{_FIGURE_AT_END}|\]$"
    return re.search(ending, line[-40:]) is not None


def _is_cut_payout(hand: Builder, line: str) -> bool:
    """Whether a last line ends in a rake or a win that leaves the stated pot unaccounted for."""
    gave_figure = bool(hand.lines) and hand.lines[-1] == hand.line
    if not (gave_figure and re.search(_FIGURE_AT_END, line[-2:])):
        return False
    pots = [e for e in hand.events if type(e) is PotStated and e.pot is None]
    raked = sum(event.amount for event in hand.events if type(event) is Raked)
    won = sum(event.amount for event in hand.events if type(event) is Won)
    if pots and pots[0].after_rake:
        return won < pots[0].amount or type(hand.events[-1]) is Raked
    return not pots or won + raked < pots[0].amount


def _report(hand: Builder, lines: list[str], numbers: list[int]) -> None:
    for hand.line in numbers:
        hand.unread(lines[hand.line - hand.source.line].strip())
    numbers.clear()
