"""What the contract tests share: every format's fixtures, and ways to read them."""

from functools import cache
from io import BytesIO

import pytest

from ledger.formats.catalog import formats
from ledger.formats.files.reading import read_source, split_stream
from ledger.hand import Hand
from tests.ledger.formats.samples import FIXTURES

every_format = pytest.mark.parametrize("format", formats())


@cache
def texts(format):
    """The text of each of a format's fixtures. A format with none fails every test."""
    paths = sorted((FIXTURES / format).glob("*"))
    assert paths, f"{format} has no fixtures"
    return [path.read_text(encoding="utf-8") for path in paths]


def opened(data, name="hands.pdf"):
    """What a file gives whose name says nothing true about it."""
    data = data.encode() if isinstance(data, str) else data
    return [each for piece in split_stream(BytesIO(data), name) for each in read_source(piece)]


def outcome(data):
    """Each hand's events, or why there is no hand."""
    return [each.events if isinstance(each, Hand) else each.cause for each in opened(data)]


@cache
def hands(format):
    return [hand for text in texts(format) for hand in opened(text)]
