"""Cuts a stream of text into passages, for formats whose hands do not open on a header line."""

from collections.abc import Callable, Iterable, Iterator

from ledger.formats.format import MAX_HAND, Passage, count_lines


def cut(blocks: Iterable[str], places: Callable[[str], Iterable[int]]) -> Iterator[Passage]:
    """Cut each block at its `places`, which are offsets in rising order. No text is lost."""
    line, held = 1, ""
    for block in blocks:
        start = 0
        for place in places(block):
            if text := held + block[start:place]:
                yield Passage(line, text)
                line += count_lines(text)
            held, start = "", place
        held += block[start:]
        if len(held) > 2 * MAX_HAND:
            # Hand it over for the reader to refuse, so that memory stays bounded.
            yield Passage(line, held)
            line, held = line + count_lines(held), ""
    if held:
        yield Passage(line, held)
