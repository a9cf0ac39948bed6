"""A note of where a ledger stood, to be kept by someone who cannot write to it."""

import re
from pathlib import Path

from attrs import frozen

from ledger.errors import FloorcallError

_LAYOUT = re.compile(
    r"floorcall\s+checkpoint\s+ledger\s+(\S+)\s+length\s+([0-9]{1,18})\s+head\s+([0-9a-f]{64})\b"
)


@frozen
class Checkpoint:
    ledger: str
    length: int  # In entries.
    head: str  # The last entry's hash.

    def __str__(self) -> str:
        return f"floorcall checkpoint\nledger {self.ledger}\nlength {self.length}\nhead {self.head}"

    @classmethod
    def parse(cls, text: str, name: str = "the text") -> "Checkpoint":
        """Read a checkpoint. Words around it, as in an email, are passed over."""
        found = set(_LAYOUT.findall(text))
        if len(found) != 1:
            how_many = f"{len(found)} checkpoints" if found else "no checkpoint"
            raise FloorcallError(f"{name} holds {how_many}; give one from `floorcall checkpoint`")
        ledger, length, head = found.pop()
        return cls(ledger, int(length), head)

    @classmethod
    def read(cls, path: str | Path) -> "Checkpoint":
        try:
            with Path(path).open("rb") as file:
                data = file.read(1 << 20)
        except OSError as error:
            raise FloorcallError(f"cannot read {path}: {error.strerror}") from error
        # PowerShell's `>` writes UTF-16.
        encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
        return cls.parse(data.decode(encoding, "replace"), str(path))
