"""`floorcall source`."""

import sys

from cli import options
from cli.lookup import resolve_hand
from cli.terminal.streams import write_bytes, write_data
from ledger.errors import FloorcallError
from ledger.hand import legible


def source(
    ref: options.HandArgument,
    hand: options.HandOption = None,
    ledger: options.LedgerOption = options.DEFAULT_LEDGER,
    from_: options.FromOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Print a hand's original text. Into a file or a pipe, it is the original bytes.

    Example: floorcall source 2286 > disputed.txt
    """
    original = resolve_hand(ref, ledger, hand, from_, encoding).hand.source
    if not original.text:
        raise FloorcallError(
            f"hand {ref} was sent as events, and has no text; see `floorcall events`"
        )
    text = original.preamble + original.text
    if sys.stdout.isatty():
        write_data(legible(text))
    else:
        write_bytes(text.encode(original.encoding, "surrogateescape"))
